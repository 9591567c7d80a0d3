import { expect, test } from "vitest";
import { requestOf, sampleOf } from "../src/features/editor/preview/sample.ts";

const upload = (uploadId) => ({ kind: "upload", uploadId });
const LAST_RUN = {
  uploads: [{ id: "kept" }],
  setup: {
    params: { fee: "1", cap: "2", dropped: "3" },
    inputs: { file: upload("kept"), undone: upload("kept"), deleted: upload("gone"), live: { kind: "kafka" } },
  },
};

test("a sample is the last run's, under the user's choices, less what can't be sampled or is no longer declared", () => {
  const sample = sampleOf({ params: { cap: "" }, inputs: { undone: null, renamed: upload("gone") } }, LAST_RUN);
  const named = (...names) => names.map((name) => ({ name }));
  const description = { params: named("fee", "cap"), streams: named("File", "undone", "deleted", "live"), tables: [] };
  expect(requestOf(sample, description)).toEqual({
    events: 1000,
    params: { fee: "1" },
    inputs: { file: upload("kept") },
  });
});
