// A crate of chat titles, which players choose among with /titles. Give keys with: keys give Alex titles 1
// In config/lobby.yml, put %script.title% in front of %player% in the chat's format.
import { action, command, crate, markup, menu, on, placeholder, text } from "keyfall";

const TITLES = {
  rookie: { name: "&aRookie", tier: "common", icon: "WOODEN_SWORD" },
  explorer: { name: "&2Explorer", tier: "common", icon: "COMPASS" },
  lucky: { name: "&bLucky", tier: "rare", icon: "RABBIT_FOOT" },
  hoarder: { name: "&dHoarder", tier: "epic", icon: "CHEST" },
  legend: { name: "<gradient:#ffd700:#ff6b9d>Legend</gradient>", tier: "legendary", icon: "NETHER_STAR" },
};
const all = Object.entries(TITLES).map(([id, { name, icon }]) => ({ id, icon, title: markup(name) }));

crate("titles", { name: "Title Crate", rewards: TITLES, shop: { "tier-prices": { common: 500, rare: 2000 } } });

// The record "worn" holds the id of a title, and this says how each one looks in chat.
const shows = Object.fromEntries(all.map(({ id, title }) => [id, text`{muted}[${title}{muted}] `]));
placeholder("title", { record: "worn", shows });

const wardrobe = menu({
  title: "{primary}Your titles",
  rows: 3,
  pagination: {
    slots: "0-17",
    item_template: { material: "%icon%", name: "%title%", actions: ["script:run wear-title %id%", "close"] },
  },
  items: {
    none: { slot: 21, material: "BARRIER", name: "{error}Wear none", actions: ["script:run wear-title", "close"] },
    more: { slot: 23, material: "ENDER_CHEST", name: "{highlight}Win more", actions: ["crates:ask titles"] },
  },
});

command("titles", { everyone: true, description: "Choose your chat title" }, async ({ player }) => {
  const owned = (await player.account()).unlocks("titles");
  player.open(wardrobe, { rows: all.filter(({ id }) => owned.includes(id)) });
});

action("wear-title", async ({ player, args: [id = ""] }) => {
  if (id && !(await player.account()).unlocks("titles").includes(id)) return;
  const { ok } = await player.transaction().resetsWith("titles").put("worn", id).commit();
  if (ok) player.tell(id ? text`{success}You are now %script.title%%player%.` : text`{success}You wear no title.`);
});

on("prize", ({ player, crate, duplicate }) => {
  if (crate === "titles" && !duplicate) player.tell(text`{letters}Wear it with <click:run_command:/titles>{info}/titles`);
});
