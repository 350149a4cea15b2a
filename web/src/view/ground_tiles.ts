// The ground that a team can reach, as a coloured square at each node of the navigation graph.
import * as three from "three";

import { type Ground, tile } from "../api/client";
import { groundColours } from "../palette";
import { legLength } from "../searches";

/** Nodes are about 32 units apart. */
const halfWidth = 13;
/** Above the floor by this much, so that a gentle slope hides none of a square. */
const lift = 8;
/** Two triangles. */
const corners = [-1, -1, 1, -1, 1, 1, -1, -1, 1, 1, -1, 1];

export class GroundTiles {
  readonly mesh: three.Mesh;

  constructor(cutPlanes: three.Plane[]) {
    const material = new three.MeshBasicMaterial({
      vertexColors: true,
      opacity: 0.55,
      transparent: true,
      depthWrite: false,
      clippingPlanes: cutPlanes,
    });
    this.mesh = new three.Mesh(undefined, material);
    this.mesh.frustumCulled = this.mesh.visible = false;
  }

  show(ground: Ground | undefined): void {
    this.mesh.visible = ground !== undefined;
    if (!ground) return;
    const { nodes = 0, kinds, floats, words } = ground;
    const inks = kinds.map((kind) => new three.Color(kind === "unreached" ? 0 : groundColours[kind]));
    const positions = new Float32Array((nodes * corners.length * 3) / 2);
    const colours = new Float32Array(positions.length);
    const origin = new three.Vector3();
    for (let node = 0, at = 0; node < nodes; ++node) {
      origin.fromArray(floats, node * tile.words + tile.origin);
      const ink = inks[words[node * tile.words + tile.kind] ?? 0];
      for (let corner = 0; corner < corners.length; corner += 2, at += 3) {
        positions[at] = origin.x + halfWidth * (corners[corner] ?? 0);
        positions[at + 1] = origin.y + halfWidth * (corners[corner + 1] ?? 0);
        positions[at + 2] = origin.z - legLength + lift;
        ink?.toArray(colours, at);
      }
    }
    this.mesh.geometry.dispose();
    this.mesh.geometry = new three.BufferGeometry()
      .setAttribute("position", new three.BufferAttribute(positions, 3))
      .setAttribute("color", new three.BufferAttribute(colours, 3));
  }
}
