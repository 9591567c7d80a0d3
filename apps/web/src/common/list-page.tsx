import { Container, Group, Stack, Title } from "@mantine/core";
import type { ReactElement, ReactNode } from "react";
import { TopBar } from "./top-bar.tsx";

interface ListPageProps {
  title: string;
  /** Stands beside the heading. */
  control: ReactNode;
  children: ReactNode;
}

/** The frame of a page that belongs to no job. */
export function ListPage({ title, control, children }: ListPageProps): ReactElement {
  return (
    <>
      <title>{`${title} · Millrace`}</title>
      <TopBar />
      <Container component="main" size={1120} py="lg">
        <Stack gap="sm">
          <Group justify="space-between">
            <Title order={1} fz={20}>
              {title}
            </Title>
            {control}
          </Group>
          {children}
        </Stack>
      </Container>
    </>
  );
}
