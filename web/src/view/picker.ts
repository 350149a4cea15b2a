// What is under the pointer.
import { type Intersection, type Raycaster, Vector2, Vector3 } from "three";

import type { Scene } from "../api/client";
import type { Mention } from "../api/types";
import type { MapMesh } from "./map_mesh";
import type { Bodies } from "./bodies";
import { dotAt, type Dots } from "./dots";
import type { CameraRig } from "./camera_rig";

interface Picture {
  rig: CameraRig;
  mapMesh: MapMesh;
  bodies: Bodies;
  dots: Dots;
  scene: Scene;
  cut: number;
}

/** In CSS pixels. */
const reach = 9;
/** Limited, because testing each candidate casts a ray through the whole map. */
const mostDotsTried = 8;

export class Picker {
  private readonly scratch = new Vector3();

  constructor(private readonly picture: Picture) {}

  /** The surface of the map or of a mover that is under the pointer. */
  surfaceAt(at: Vector2): Intersection | undefined {
    const caster = this.picture.rig.rayThrough(at);
    const mover = this.bodiesAlong(caster).find(({ body }) => body.linked && body.look === "brush");
    return mover?.hit ?? this.picture.mapMesh.hit(caster);
  }

  /** Small things win over large ones, and what is solid over triggers, which are often around it. */
  entityAt(at: Vector2): Mention | undefined {
    const { scene, rig } = this.picture;
    const player = scene.bodies.find(
      (body) => body.team && body.linked && this.offBy(at, new Vector3(...body.origin)) < reach,
    );
    const bodies = this.bodiesAlong(rig.rayThrough(at)).map(({ body }) => body);
    return player ?? this.dotNear(at) ?? bodies.find((body) => body.linked && body.look !== "trigger") ?? bodies[0];
  }

  private offBy(at: Vector2, point: Vector3): number {
    const seen = this.picture.rig.project(point, this.scratch);
    return seen ? Math.hypot(seen.x - at.x, seen.y - at.y) : Infinity;
  }

  private depthAlong(caster: Raycaster): number {
    return this.picture.mapMesh.hit(caster)?.distance ?? Infinity;
  }

  /** Only what is in front of the nearest wall, or flush with it. */
  private bodiesAlong(caster: Raycaster): ReturnType<Bodies["hits"]> {
    const depth = this.depthAlong(caster) + 2;
    return this.picture.bodies
      .hits(caster)
      .filter(({ hit }) => hit.distance < depth && hit.point.z <= this.picture.cut);
  }

  private dotNear(at: Vector2): Mention | undefined {
    const near: { point: Vector3; position: number; off: number }[] = [];
    this.picture.dots.forEach((point, position) => {
      const off = this.offBy(at, point);
      if (off < reach) near.push({ point: point.clone(), position, off });
    });
    near.sort((a, b) => a.off - b.off);
    const found = near.slice(0, mostDotsTried).find(({ point }) => this.isInSight(point));
    return found && dotAt(this.picture.scene, found.position);
  }

  /** With the slack by which dots are drawn toward the eye. */
  private isInSight(point: Vector3): boolean {
    const { x, y } = this.picture.rig.project(point) ?? point;
    const caster = this.picture.rig.rayThrough(new Vector2(x, y));
    return this.depthAlong(caster) > caster.ray.origin.distanceTo(point) - 48;
  }
}
