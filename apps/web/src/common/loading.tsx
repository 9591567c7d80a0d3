import { Center, Loader } from "@mantine/core";
import type { ReactElement } from "react";

export function Loading(): ReactElement {
  return (
    <Center p="xl" flex={1}>
      <Loader size="sm" aria-label="Loading" />
    </Center>
  );
}
