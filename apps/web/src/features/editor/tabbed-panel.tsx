import { Badge, Tabs } from "@mantine/core";
import type { ReactElement, ReactNode } from "react";

export interface PanelTab {
  /** Stands for it in the URL. */
  id: string;
  label: string;
  /** Shown beside the label if it is above 0. */
  count?: number;
  countColor?: string;
  /** Mounted only while its tab is chosen. It fills a flex column, and does its own scrolling. */
  content: ReactNode;
}

interface TabbedPanelProps {
  label: string;
  tabs: PanelTab[];
  chosen: string;
  onChoose: (id: string) => void;
}

export function TabbedPanel({ label, tabs, chosen, onChoose }: TabbedPanelProps): ReactElement {
  const shown = tabs.find(({ id }) => id === chosen) ?? tabs[0];
  return (
    <Tabs className="panel" flex={1} value={shown.id} onChange={(id) => id && onChoose(id)}>
      <Tabs.List aria-label={label} className="panel-tabs">
        {tabs.map(({ id, label, count = 0, countColor = "gray" }) => (
          <Tabs.Tab
            key={id}
            value={id}
            rightSection={
              count > 0 && (
                <Badge component="span" size="sm" px={5} color={countColor}>
                  {count}
                </Badge>
              )
            }
          >
            {label}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {tabs.map(({ id }) => (
        <Tabs.Panel key={id} value={id} className="panel-tab-content">
          {id === shown.id && shown.content}
        </Tabs.Panel>
      ))}
    </Tabs>
  );
}
