// The player on whose behalf a poke is made.
import type { Arguments } from "./api/client";
import type { Status, Team } from "./api/types";

/** A player in the game, or a new player of a team. With neither set, the server chooses. */
export interface Actor {
  client?: number;
  team?: Team;
}

export interface ActorChoice {
  actor: Actor;
  value: string;
  label: string;
}

export function actorValue({ client, team }: Actor): string {
  return String(client ?? team ?? "");
}

export function actorChoices(status: Status): ActorChoice[] {
  const teams: Team[] = status.mode === "live" ? [] : status.game === "et" ? ["allies", "axis"] : ["red", "blue"];
  const choice = (actor: Actor, who: string): ActorChoice => ({ actor, value: actorValue(actor), label: `as ${who}` });
  return [
    choice({}, "anyone"),
    ...status.players
      .filter(({ team }) => team !== "spectator")
      .map(({ client, name, team }) => choice({ client, team }, name)),
    ...teams.map((team) => choice({ team }, `new ${team}`)),
  ];
}

/** While the chosen player is not in the game, a new one of the same team stands in, or else anyone. */
export function presentActor(chosen: Actor, status: Status | undefined): Actor {
  const choices = status ? actorChoices(status) : [];
  const offered = (value: string): Actor | undefined => choices.find((each) => each.value === value)?.actor;
  return offered(actorValue(chosen)) ?? offered(chosen.team ?? "") ?? {};
}

export function actorArguments({ client, team }: Actor): Arguments {
  return client === undefined ? { team } : { client };
}
