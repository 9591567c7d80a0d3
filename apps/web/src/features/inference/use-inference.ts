import { useDebouncedValue } from "@mantine/hooks";
import type { ColumnCorrection, InferredSchema, SchemaCorrections } from "@millrace/shared";
import { useQuery } from "@tanstack/react-query";
import type { ReadOptions, Upload } from "millrace/router";
import { useState } from "react";
import { client } from "../../api/trpc.ts";

const READ_DELAY_MS = 250;

interface Inference {
  /** The last that could be read, so that the fields stay while a choice is at fault. */
  schema: InferredSchema | undefined;
  /** Whether `schema` is of the present choices. */
  isCurrent: boolean;
  error: Error | null;
  options: ReadOptions;
  corrections: SchemaCorrections;
  setOptions: (options: ReadOptions) => void;
  correctColumn: (change: ColumnCorrection) => void;
  setTimeColumn: (name: string | null) => void;
}

/** Reads the start of an upload again whenever the user corrects something. */
export function useInference({ id }: Upload): Inference {
  const [choices, setChoices] = useState<Pick<Inference, "options" | "corrections">>({ options: {}, corrections: {} });
  const [asked] = useDebouncedValue(choices, READ_DELAY_MS);
  const { data, error } = useQuery({
    queryKey: ["inference", id, asked],
    queryFn: ({ signal }) => client.uploads.infer.mutate({ id, ...asked }, { signal }),
    staleTime: Infinity,
  });
  const [schema, setSchema] = useState(data);
  if (data && data !== schema) setSchema(data);

  const { options, corrections } = choices;
  return {
    schema,
    isCurrent: asked === choices && data !== undefined,
    error,
    ...choices,
    setOptions(next) {
      const hasOtherColumns = next.format !== options.format || next.measurement !== options.measurement;
      setChoices({ options: next, corrections: hasOtherColumns ? {} : corrections });
    },
    correctColumn(change) {
      const columns = [...(corrections.columns ?? []).filter(({ column }) => column !== change.column), change];
      const mayBeTime = !change.isLeftOut && [undefined, "int", "timestamp"].includes(change.type);
      const timeColumn = corrections.timeColumn === change.column && !mayBeTime ? null : corrections.timeColumn;
      setChoices({ options, corrections: { columns, timeColumn } });
    },
    setTimeColumn: (timeColumn) => setChoices({ options, corrections: { ...corrections, timeColumn } }),
  };
}
