import type { Locator, Page } from "@playwright/test";

export async function typeOnLine(page: Page, line: number, text: string): Promise<void> {
  await page.getByRole("textbox", { name: "Job source" }).focus();
  await page.keyboard.press("Control+Home");
  for (let passed = 1; passed < line; passed++) await page.keyboard.press("ArrowDown");
  await page.keyboard.insertText(text);
}

/** Monaco puts several words in one element, so the word's place is worked out from the fixed width of a letter. */
export async function hoverOver(page: Page, word: string): Promise<void> {
  const token = page.locator(".view-line").getByText(word).first();
  const text = await token.innerText();
  const { width, height } = (await token.boundingBox())!;
  await token.hover({ position: { x: (width * (text.indexOf(word) + word.length / 2)) / text.length, y: height / 2 } });
}

export function suggestions(page: Page): Locator {
  return page.locator(".suggest-widget.visible .label-name");
}
