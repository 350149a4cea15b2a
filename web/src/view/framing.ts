// Where the play is in a map, which is often a small part of its geometry.
import { Box3, Vector3 } from "three";

import type { Scene } from "../api/client";
import { dotAt } from "./dots";

export interface Framing {
  points: Vector3[];
  middle: Vector3;
  /** The heights of the lowest and the highest floors that are played on. */
  storeys: [number, number];
  /** A height for the cut that lies under most roofs. */
  cut: number;
}

const mostSampled = 2000;
const headroom = 64;

function percentile(values: number[], share: number): number {
  return [...values].sort((a, b) => a - b)[Math.round(share * (values.length - 1))] ?? 0;
}

/** Markers do not count: they are often kept in a box outside, or high in the sky. */
export function frame(scene: Scene, geometry: Box3): Framing {
  const dots = Array.from({ length: Math.min(scene.dots, mostSampled) }, (_, position) => dotAt(scene, position));
  const inPlay = [...scene.bodies, ...dots.filter(({ look }) => look === "spawn" || look === "item")];
  const places = inPlay.flatMap(({ origin }) => (origin ? [new Vector3(...origin)] : []));
  if (places.length < 3) places.push(geometry.min.clone(), geometry.max.clone());
  const corner = (share: number) =>
    new Vector3(
      ...(["x", "y", "z"] as const).map((axis) =>
        percentile(
          places.map((place) => place[axis]),
          share,
        ),
      ),
    );
  const box = new Box3(corner(0.02), corner(0.98));
  const roomy = box.clone().expandByScalar(512);
  const cut = corner(0.85).z + headroom;
  return {
    points: places.filter((place) => roomy.containsPoint(place)),
    middle: box.getCenter(new Vector3()),
    storeys: [box.min.z - 200, Math.max(cut, box.min.z + 300)],
    cut,
  };
}
