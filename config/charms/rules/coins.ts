// The money that a mine pays, in percent of the usual. The server holds it between 0 and 1000.
export function coins(currentValue: number, self: ElementRef): number {
  const wit = element.var(self, "wit") as number;
  const luck = element.var(self, "luck") as number;
  return 100 + 3 * (wit - 8) + (luck - 8) + (element.var(self, "mod_coins") as number);
}
