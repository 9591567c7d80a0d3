import { ActionIcon, Anchor, Group, useComputedColorScheme, useMantineColorScheme } from "@mantine/core";
import { IconMoon, IconSun } from "@tabler/icons-react";
import type { ReactElement, ReactNode } from "react";
import { Link, NavLink } from "react-router";
import { serverPath } from "../api/server-path.ts";

function MainTabs(): ReactElement {
  return (
    <Group component="nav" aria-label="Main" gap={0} ml="md" wrap="nowrap">
      <NavLink className="page-link" to="/" end>
        Jobs
      </NavLink>
      <NavLink className="page-link" to="/compare">
        Compare
      </NavLink>
      <NavLink className="page-link" to="/sql">
        SQL
      </NavLink>
      <NavLink className="page-link" to="/connections">
        Connections
      </NavLink>
      <NavLink className="page-link" to="/archives">
        Archives
      </NavLink>
    </Group>
  );
}

export function TopBar({ children }: { children?: ReactNode }): ReactElement {
  const { setColorScheme } = useMantineColorScheme();
  const other = useComputedColorScheme() === "dark" ? "light" : "dark";
  return (
    <Group component="header" className="top-bar" px="sm" gap="sm" wrap="nowrap">
      <Anchor component={Link} to="/" c="inherit" fw={600} underline="never" title="All jobs">
        <Group gap={8} wrap="nowrap">
          <img src={serverPath("/logo.svg")} alt="" width={22} height={22} />
          Millrace
        </Group>
      </Anchor>
      <Group flex={1} gap="sm" wrap="nowrap" miw={0}>
        {children ?? <MainTabs />}
      </Group>
      <ActionIcon
        variant="default"
        size={30}
        aria-label={`Use the ${other} theme`}
        onClick={() => setColorScheme(other)}
      >
        {other === "dark" ? <IconMoon size={15} /> : <IconSun size={15} />}
      </ActionIcon>
    </Group>
  );
}
