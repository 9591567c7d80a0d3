import { Anchor, Code, Stack, Text } from "@mantine/core";
import type { JobDescription } from "@millrace/shared";
import type { Job } from "millrace/router";
import type { ReactElement } from "react";
import { CopyBlock } from "../http/copy-block.tsx";
import { quoted } from "../http/curl-lines.ts";
import { exportSource } from "../jobs/job-file.ts";
import { FolderForm } from "./folder-form.tsx";

interface GuideProps {
  job: Job;
  description: JobDescription | null;
  folder: string | undefined;
}

function startCommand({ job, description, folder = "/mnt/shared/job" }: GuideProps): string {
  const streams = description?.streams.map(({ name }) => name) ?? ["STREAM"];
  const required = description?.params.filter(({ defaultText }) => defaultText === null) ?? [];
  const words = [
    ...["millrace", "instance", `${job.name}.ts`, "--data-dir", folder],
    ...streams.flatMap((name) => ["--input", `${name}=nats://localhost/${name.replace(/[^\w-]/g, "_")}.{partition}`]),
    ...required.flatMap(({ name }) => ["--set", `${name}=VALUE`]),
  ];
  return words.map((word) => (/^[\w./=-]+$/.test(word) ? word : quoted(word))).join(" ");
}

/** How to start an instance, and how to make this page show it. */
export function InstanceGuide(props: GuideProps): ReactElement {
  const { job, folder } = props;
  return (
    <Stack gap="md">
      <FolderForm key={folder} jobId={job.id} folder={folder} />
      <CopyBlock title="Start an instance" text={startCommand(props)} />
      <Text size="sm" c="dimmed">
        <Anchor component="button" inherit onClick={() => exportSource(job.name, job.language, job.source)}>
          Export the code
        </Anchor>{" "}
        and run this on each machine, with your broker's address. The JetStream stream must exist. For Kafka, an input
        is <Code>kafka://HOST/TOPIC</Code>.
      </Text>
    </Stack>
  );
}
