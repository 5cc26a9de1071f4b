// Levels of Fortune in a mine, on top of the tool's. The mine's max-level limits the two together.
export function fortune(currentValue: number, self: ElementRef): number {
  const isLucky = (element.var(self, "luck") as number) >= 14;
  return (isLucky ? 1 : 0) + (element.var(self, "mod_fortune") as number);
}
