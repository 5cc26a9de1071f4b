// Whoever opens ten crates in a week gets two vote keys. Put %script.quest% in the sidebar to show how far they are.
import { clock, command, effect, every, on, placeholder, server, text, type Player } from "keyfall";

const GOAL = 10;
const progress = placeholder("quest");
const fanfare = effect({ title: { text: "{highlight}Quest complete!" }, sound: "UI_TOAST_CHALLENGE_COMPLETE" });

// The record reads like "2027-01-04 7": a week, and the openings in it. An earlier week counts as none.
async function read(player: Player) {
  const { value, version } = await player.record("opened");
  const [week, count] = value.split(" ");
  return { count: week === clock().week ? Number(count) : 0, version };
}

async function advance(player: Player, opened: number): Promise<void> {
  const { count, version } = await read(player);
  if (count >= GOAL) return;
  const total = Math.min(count + opened, GOAL);
  // The last opening and the prize are one transaction, so a crash cannot part them.
  const step = player.transaction().requireVersion("opened", version).put("opened", `${clock().week} ${total}`);
  if (total === GOAL) step.once(`week-${clock().week}`).giveKeys("vote", 2).about("weekly quest");
  const result = await step.commit();
  if (!result.ok) return result.reason === "stale-record" ? advance(player, opened) : undefined;

  progress.setFor(player, `${total}/${GOAL}`);
  if (total < GOAL) return;
  player.tell(text`{success}You opened ${GOAL} crates this week, and get two vote keys!`);
  player.play(fanfare);
}

async function show(player: Player) {
  progress.setFor(player, `${(await read(player)).count}/${GOAL}`);
}

on("open", ({ player, count }) => advance(player, count));
on("join", ({ player }) => show(player));
on("start", ({ players }) => players.forEach(show));
every("10m", async () => (await server.players()).forEach(show));

command("quest", { everyone: true, description: "See this week's quest" }, async ({ player }) => {
  const { count } = await read(player);
  player.tell(text`{letters}Open ${GOAL} crates this week for two vote keys. So far: {highlight}${count}`);
});
