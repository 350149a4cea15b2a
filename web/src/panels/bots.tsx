// What each bot is doing at the present frame.
import type { Bot } from "../api/types";
import { duration } from "../format";
import { useStore } from "../hooks";
import { colours, teamColours } from "../palette";
import { EntityLink } from "./mentions";

function BotRow({ bot }: { bot: Bot }) {
  const store = useStore();
  const seconds = Math.max(0, (store.status.value?.t ?? bot.since) - bot.since) / 1000;
  return (
    <tr aria-selected={store.selected.value?.entity === bot.entity}>
      <td>
        <button
          class="link"
          style={{ color: bot.health > 0 ? teamColours[bot.team] : colours.faint }}
          title="Show the bot and its route"
          onClick={() => store.select(bot, true)}
        >
          {bot.name}
        </button>
      </td>
      <td>{bot.skill}</td>
      <td>{Math.max(bot.health, 0)}</td>
      <td class={`activity ${bot.activity}`}>{bot.activity}</td>
      <td class="faint">{duration(seconds)}</td>
      <td title={bot.doing}>{bot.doing}</td>
      <td>{bot.goal && <EntityLink to={bot.goal} />}</td>
      <td>{bot.enemy && <EntityLink to={bot.enemy} />}</td>
    </tr>
  );
}

export function Bots() {
  const bots = useStore().bots.value?.bots ?? [];
  return (
    <div class="bots">
      <table aria-label="The bots">
        <thead>
          <tr>
            {["Bot", "Skill", "Health", "Is", "For", "Doing", "Goal", "Enemy"].map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...bots]
            .sort((a, b) => a.team.localeCompare(b.team))
            .map((bot) => (
              <BotRow key={bot.entity} bot={bot} />
            ))}
        </tbody>
      </table>
    </div>
  );
}
