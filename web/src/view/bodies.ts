// The entities that have a shape: brush models, boxes and players. Also blasts.
import * as three from "three";

import type { Blast, Body } from "../api/types";
import { colours, lookColours, teamColours } from "../palette";
import type { Layer } from "../store";
import type { MapMesh } from "./map_mesh";

/** Takes a body's own axes to the map's. Only brush models turn; a positive pitch looks down. */
export function placeOf(body: Body): three.Matrix4 {
  const [pitch = 0, yaw = 0, roll = 0] = (body.model ? (body.angles ?? []) : []).map(three.MathUtils.degToRad);
  return new three.Matrix4().makeRotationFromEuler(new three.Euler(roll, pitch, yaw, "ZYX")).setPosition(...body.pivot);
}

export function boxOf(body: Body): three.Box3 {
  return new three.Box3(new three.Vector3(...body.mins), new three.Vector3(...body.maxs));
}

function matrixOf(body: Body, hasModel: boolean): three.Matrix4 {
  if (hasModel) return placeOf(body);
  const box = boxOf(body);
  const size = box.getSize(new three.Vector3()).max(new three.Vector3(1, 1, 1));
  return placeOf(body).multiply(
    new three.Matrix4().compose(box.getCenter(new three.Vector3()), new three.Quaternion(), size),
  );
}

/** A pawn within the unit cube. */
function figureGeometry(): three.BufferGeometry {
  const outline = [
    [0, -0.5],
    [0.46, -0.5],
    [0.46, -0.44],
    [0.24, -0.3],
    [0.42, 0.16],
    [0.14, 0.24],
    [0.27, 0.34],
    [0.2, 0.46],
    [0, 0.5],
  ];
  return new three.LatheGeometry(
    outline.map(([x, y]) => new three.Vector2(x, y)),
    12,
  ).rotateX(Math.PI / 2);
}

function glowMaterial(): three.ShaderMaterial {
  return new three.ShaderMaterial({
    uniforms: { colour: { value: new three.Color(colours.blast) }, strength: { value: 1 } },
    transparent: true,
    depthWrite: false,
    vertexShader: `
      varying float facing;
      void main() {
        vec4 seen = modelViewMatrix * vec4(position, 1.0);
        vec3 toEye = isOrthographic ? vec3(0.0, 0.0, 1.0) : normalize(-seen.xyz);
        facing = dot(normalize(normalMatrix * normal), toEye);
        gl_Position = projectionMatrix * seen;
      }`,
    fragmentShader: `
      uniform vec3 colour;
      uniform float strength;
      varying float facing;
      void main() {
        float middle = pow(max(facing, 0.0), 14.0) * strength;
        float rim = pow(1.0 - abs(facing), 2.5);
        gl_FragColor = vec4(mix(colour, vec3(1.0, 0.95, 0.7), middle), strength * (0.07 + 0.6 * rim + 0.5 * middle));
      }`,
  });
}

export class Bodies {
  readonly group = new three.Group();
  private readonly cube = new three.BoxGeometry();
  private readonly figure = figureGeometry();
  private readonly sphere = new three.SphereGeometry(1, 40, 20);
  private readonly glows: three.Mesh<three.SphereGeometry, three.ShaderMaterial>[] = [];
  private readonly materials = new Map<string, three.Material>();
  private readonly edges = new WeakMap<three.BufferGeometry, three.EdgesGeometry>();
  private owners = new Map<three.Object3D, Body>();

  constructor(private readonly cutPlanes: three.Plane[]) {}

  show(bodies: Body[], blasts: Blast[], mapMesh: MapMesh, switchedOff: ReadonlySet<Layer>): void {
    this.group.clear();
    this.owners = new Map();
    for (const body of bodies) {
      if (switchedOff.has(body.look) || (!body.linked && (body.look === "player" || switchedOff.has("hidden"))))
        continue;
      const model = body.model ? mapMesh.model(body.model) : undefined;
      this.addBody(
        body,
        model ?? (body.look === "player" ? this.figure : this.cube),
        matrixOf(body, model !== undefined),
      );
    }
    blasts.forEach(({ origin, radius, fade }, position) => {
      const glow = (this.glows[position] ??= new three.Mesh(this.sphere, glowMaterial()));
      glow.position.set(...origin);
      glow.scale.setScalar(radius);
      glow.material.uniforms.strength = { value: Math.max(1 - fade, 0) ** 2 };
      this.group.add(glow);
    });
    this.group.updateMatrixWorld(true);
  }

  /** Nearest first. */
  hits(caster: three.Raycaster): { body: Body; hit: three.Intersection }[] {
    return caster.intersectObjects([...this.owners.keys()], false).flatMap((hit) => {
      const body = this.owners.get(hit.object);
      return body ? [{ body, hit }] : [];
    });
  }

  private addBody(body: Body, geometry: three.BufferGeometry, matrix: three.Matrix4): void {
    const color = body.team ? teamColours[body.team] : lookColours[body.look];
    const isSolid = body.linked && body.look !== "trigger";
    // The offset keeps a face from flickering where it lies in a wall.
    const common = {
      color,
      clippingPlanes: this.cutPlanes,
      polygonOffset: true,
      polygonOffsetFactor: -1,
      polygonOffsetUnits: -2,
    };
    const skin = this.material(`${color} ${String(isSolid)} ${String(body.linked)}`, () =>
      isSolid
        ? new three.MeshLambertMaterial({ ...common, flatShading: true, side: three.DoubleSide })
        : new three.MeshBasicMaterial({
            ...common,
            transparent: true,
            opacity: body.linked ? 0.09 : 0.04,
            depthWrite: false,
          }),
    );
    const mesh = new three.Mesh(geometry, skin);
    this.owners.set(mesh, body);
    this.add(mesh, matrix);
    if (isSolid) return;
    const wire = this.material(`${color} wire ${String(body.linked)}`, () => {
      const opacity = body.linked ? 0.65 : 0.25;
      return new three.LineBasicMaterial({
        color,
        opacity,
        transparent: true,
        depthWrite: false,
        clippingPlanes: this.cutPlanes,
      });
    });
    const edges = this.edges.get(geometry) ?? new three.EdgesGeometry(geometry, 25);
    if (!this.edges.has(geometry)) geometry.addEventListener("dispose", () => edges.dispose());
    this.edges.set(geometry, edges);
    this.add(new three.LineSegments(edges, wire), matrix);
  }

  private add(object: three.Object3D, matrix: three.Matrix4): void {
    this.group.add(Object.assign(object, { matrix, matrixAutoUpdate: false }));
  }

  private material(key: string, make: () => three.Material): three.Material {
    const material = this.materials.get(key) ?? make();
    this.materials.set(key, material);
    return material;
  }
}
