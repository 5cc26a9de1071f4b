// Doubles vote keys from 18:00 to 19:00 in the server's time-zone. `happyhour 30` adds one of 30 minutes on this hub.
// Put %script.happy-hour% in the sidebar to advertise it.
import { clock, command, every, on, placeholder, server, text } from "keyfall";

const HOUR = 18;
// What a vote pays in config/server.yml. This script pays the same again.
const CRATE = "emotes";
const KEYS = 1;

const banner = placeholder("happy-hour");
let extraUntil = 0;
let wasOn = false;

const isOn = () => clock().hour === HOUR || Date.now() < extraUntil;

function announce() {
  if (isOn() === wasOn) return;
  wasOn = isOn();
  banner.set(wasOn ? text`{highlight}Double vote keys!` : "");
  server.broadcast(wasOn ? text`{highlight}Happy hour! {letters}Votes pay double.` : text`{muted}Happy hour is over.`);
}

on("start", announce);
every("10s", announce);

on("vote", async ({ player, site }) => {
  if (!player || !isOn()) return;
  const result = await player.transaction().giveKeys(CRATE, KEYS).about(`happy hour on ${site}`).commit();
  if (result.ok) player.tell(text`{success}Happy hour doubled your vote!`);
});

command("happyhour <minutes:integer>", { console: true, description: "Start a happy hour" }, ({ args, reply }) => {
  extraUntil = Date.now() + args.minutes * 60_000;
  announce();
  reply(`Votes pay double for the next ${args.minutes} minutes.`);
});
