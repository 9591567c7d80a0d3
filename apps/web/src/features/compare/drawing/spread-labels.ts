/**
 * Moves labels along a line until they are `gap` apart, as little as it can, and keeps their order. Labels that touch
 * form a block, which sits at the mean of where they want to be.
 */
export function spreadLabels(wanted: number[], gap: number, [least, most]: [number, number]): number[] {
  const order = wanted.map((_, index) => index).sort((a, b) => wanted[a] - wanted[b]);
  const blocks: { sum: number; count: number }[] = [];
  const startOf = ({ sum, count }: (typeof blocks)[number]): number =>
    Math.max(least, Math.min(most - (count - 1) * gap, sum / count - ((count - 1) * gap) / 2));

  for (const index of order) {
    const block = { sum: wanted[index], count: 1 };
    while (blocks.length > 0 && startOf(blocks.at(-1)!) + blocks.at(-1)!.count * gap > startOf(block)) {
      const before = blocks.pop()!;
      block.sum += before.sum;
      block.count += before.count;
    }
    blocks.push(block);
  }

  const places = blocks.flatMap((block) => Array.from({ length: block.count }, (_, nth) => startOf(block) + nth * gap));
  return wanted.map((_, index) => places[order.indexOf(index)]);
}
