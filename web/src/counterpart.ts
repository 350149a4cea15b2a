// Finds an entity again after a reload, which may have changed its number and its place in the map's file.
import { get, mostRows } from "./api/client";
import type { ListedEntity, Mention } from "./api/types";

export interface Identity extends Mention {
  map_entity?: number | undefined;
}

export async function findCounterpart(former: Identity): Promise<ListedEntity | undefined> {
  const { classname = "", name = "" } = former;
  // The first search may have more results than one reply holds.
  const searches = [name || classname, `${former.entity ?? ""}`];
  const replies = await Promise.all(
    searches.map((search) => get("entities", { search: search.slice(0, 64), limit: mostRows })),
  );
  const alike = replies
    .flatMap((reply) => reply.entities)
    .filter((each) => each.classname === classname && each.name === name);
  const inPlace = alike.filter((each) => String(each.origin) === String(former.origin));
  const sameSource = (each: ListedEntity): boolean =>
    each.map_entity !== undefined && each.map_entity === former.map_entity;
  const sameSlot = (each: ListedEntity): boolean => each.entity === former.entity;
  const candidates = inPlace.length > 0 ? inPlace : alike;
  return candidates.find(sameSource) ?? candidates.find(sameSlot) ?? inPlace[0] ?? (name ? alike[0] : undefined);
}
