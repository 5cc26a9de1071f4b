// Walking speed, in percent of the usual. The server holds it between 50 and 200.
export function speed(currentValue: number, self: ElementRef): number {
  const agility = element.var(self, "agility") as number;
  return 100 + 2 * (agility - 8) + (element.var(self, "mod_speed") as number);
}
