// The map's fixed geometry, cut away above some height.
import * as three from "three";

import type { MapGeometry } from "../api/client";

/** Floors are tinted by their height and walls by the way they face, so that both read without textures. */
function stoneMaterial(): three.ShaderMaterial {
  return new three.ShaderMaterial({
    uniforms: { cut: { value: 0 }, storeys: { value: new three.Vector2() } },
    vertexShader: `
      varying vec3 place;
      void main() {
        place = position;
        gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
      }`,
    fragmentShader: `
      uniform float cut;
      uniform vec2 storeys;
      varying vec3 place;
      void main() {
        vec3 normal = normalize(cross(dFdx(place), dFdy(place)));
        vec2 cell = place.xy / 128.0;
        vec2 pixel = fwidth(cell);
        if (place.z > cut) discard;
        float height = clamp((place.z - storeys.x) / (storeys.y - storeys.x), 0.0, 1.0);
        vec3 ground = mix(vec3(0.25, 0.36, 0.46), vec3(0.74, 0.75, 0.72), height);
        vec3 wall = mix(vec3(0.24, 0.29, 0.39), vec3(0.47, 0.52, 0.61), height);
        float level = smoothstep(0.35, 0.85, normal.z);
        float light = 0.80 + 0.30 * dot(normal, normalize(vec3(-0.62, -0.30, 0.62)));
        vec2 lines = abs(fract(cell - 0.5) - 0.5) / max(pixel, 1e-5);
        float grid = (1.0 - min(min(lines.x, lines.y), 1.0)) * (1.0 - smoothstep(0.03, 0.12, max(pixel.x, pixel.y)));
        gl_FragColor = vec4(mix(wall, ground, level) * light * (1.0 - 0.09 * grid * level), 1.0);
      }`,
  });
}

export class MapMesh {
  /** What hides things, and is drawn only when the camera or the cut has changed. */
  readonly opaque = new three.Scene();
  readonly liquid = new three.Group();
  readonly clip = new three.Group();
  readonly bounds = new three.Box3();
  private readonly geometries: three.BufferGeometry[] = [];
  private readonly models = new Map<number, three.BufferGeometry>();
  private readonly stone = stoneMaterial();
  private readonly solid: three.Mesh;
  private readonly outline = new three.LineSegments(undefined, new three.LineBasicMaterial({ color: "#e8eef7" }));
  private cut = NaN;

  constructor({ pieces, vertices, indices }: MapGeometry, cutPlanes: three.Plane[]) {
    const veil = (color: string, opacity: number) =>
      new three.MeshBasicMaterial({ color, opacity, transparent: true, depthWrite: false, clippingPlanes: cutPlanes });
    this.solid = new three.Mesh(undefined, this.stone);
    for (const { model, layer, first, count } of pieces) {
      // Each piece's vertices lie together, so it can have bounds of its own.
      const own = indices.subarray(first, first + count);
      const [least, most] = [own.reduce((a, b) => Math.min(a, b)), own.reduce((a, b) => Math.max(a, b))];
      const geometry = new three.BufferGeometry()
        .setAttribute("position", new three.BufferAttribute(vertices.subarray(3 * least, 3 * most + 3), 3))
        .setIndex(
          new three.BufferAttribute(
            own.map((index) => index - least),
            1,
          ),
        );
      this.geometries.push(geometry);
      if (model !== 0) this.models.set(model, geometry);
      else if (layer === "solid") this.solid.geometry = geometry;
      else this[layer].add(new three.Mesh(geometry, layer === "clip" ? veil("#ff7b7b", 0.16) : veil("#2f9fe0", 0.45)));
    }
    this.bounds.setFromObject(this.solid);
    if (this.bounds.isEmpty())
      this.bounds.setFromCenterAndSize(new three.Vector3(), new three.Vector3(1024, 1024, 512));
    this.outline.frustumCulled = false;
    this.opaque.add(this.solid, this.outline);
  }

  model(number: number): three.BufferGeometry | undefined {
    return this.models.get(number);
  }

  /** The heights between which the tint of floors changes. */
  setStoreys(lowest: number, highest: number): void {
    this.stone.uniforms.storeys = { value: new three.Vector2(lowest, highest) };
  }

  setCut(height: number): void {
    if (height === this.cut) return;
    this.cut = height;
    this.stone.uniforms.cut = { value: height };
    this.outline.geometry.dispose();
    this.outline.geometry = new three.BufferGeometry().setFromPoints(this.crossSection(height));
  }

  /** The nearest face that looks at the ray. */
  hit(caster: three.Raycaster, below = this.cut): three.Intersection | undefined {
    return caster.intersectObject(this.solid).find(({ point }) => point.z <= below);
  }

  dispose(): void {
    for (const geometry of [...this.geometries, this.outline.geometry]) geometry.dispose();
  }

  /** Pairs of points, where the walls meet the cut. Seen from above, walls are nothing else. */
  private crossSection(height: number): three.Vector3[] {
    const { index, attributes } = this.solid.geometry;
    const points: three.Vector3[] = [];
    const position = attributes.position;
    if (!index || !position) return points;
    for (let corner = 0; corner < index.count; ++corner) {
      const [from, to] = [index.getX(corner), index.getX(corner % 3 === 2 ? corner - 2 : corner + 1)];
      const [fromHeight, toHeight] = [position.getZ(from) - height, position.getZ(to) - height];
      if (fromHeight > 0 === toHeight > 0) continue;
      const point = new three.Vector3().fromBufferAttribute(position, from);
      points.push(
        point.lerp(new three.Vector3().fromBufferAttribute(position, to), fromHeight / (fromHeight - toHeight)),
      );
    }
    return points;
  }
}
