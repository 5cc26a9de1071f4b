// Makes a charm's fields from its inputs. `powers` is the line that layouts/charm.json shows.
export default function charm(inputs: Record<string, string | number>) {
  const powers = [1, 2]
    .map((n) => ({ effect: inputs[`effect_${n}`], amount: inputs[`amount_${n}`] as number }))
    .filter(({ effect }) => effect !== "None")
    .map(({ effect, amount }) => `${amount < 0 ? "" : "+"}${amount} ${effect}`);
  return { ...inputs, powers: powers.join(", ") };
}
