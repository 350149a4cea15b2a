// The entities that are drawn as points, all in one call, straight from the server's bytes.
import * as three from "three";

import { dot, type Scene } from "../api/client";
import type { Look, Mention } from "../api/types";
import { lookColours } from "../palette";
import type { Layer } from "../store";

/** In CSS pixels. */
const sizes: Partial<Record<Look, number>> = { marker: 6, path: 6, effect: 5, spawn: 8, item: 11, missile: 10 };
/** Beyond this many, dots shrink so that they stay apart. */
const crowd = 3000;
/** What lies on a floor at the height of the cut is still shown. */
const aboveCut = 48;
const mostLooks = 16;

export class Dots {
  readonly points: three.Points;
  private readonly uniforms = {
    /** For each look, its colour and its size. */
    styles: { value: Array.from({ length: mostLooks }, () => new three.Vector4()) },
    diamond: { value: 0 },
    cut: { value: 0 },
  };
  private buffer = new three.InterleavedBuffer(new Float32Array(), dot.words);
  private scene: Scene | undefined;

  constructor() {
    const material = new three.ShaderMaterial({
      uniforms: this.uniforms,
      vertexShader: `
        uniform vec4 styles[${mostLooks}];
        uniform float diamond, cut;
        attribute float look;
        varying vec4 style;
        void main() {
          style = vec4(styles[int(look)].rgb, look == diamond);
          gl_PointSize = styles[int(look)].a;
          // Moved toward the eye, so that the floor that it lies on does not hide half of it.
          vec4 seen = modelViewMatrix * vec4(position, 1.0);
          seen.xyz += (isOrthographic ? vec3(0.0, 0.0, 1.0) : normalize(-seen.xyz)) * min(40.0, -0.1 * seen.z);
          gl_Position = gl_PointSize == 0.0 || position.z > cut ? vec4(2.0, 2.0, 2.0, 1.0) : projectionMatrix * seen;
        }`,
      fragmentShader: `
        varying vec4 style;
        void main() {
          vec2 from = abs(gl_PointCoord * 2.0 - 1.0);
          float radius = mix(length(from), from.x + from.y, style.a);
          if (radius > 1.0) discard;
          gl_FragColor = vec4(style.rgb * mix(1.0, 0.2, smoothstep(0.6, 0.9, radius)), 1.0);
        }`,
    });
    this.points = new three.Points(new three.BufferGeometry(), material);
    this.points.frustumCulled = false;
  }

  show(scene: Scene, switchedOff: ReadonlySet<Layer>, cut: number): void {
    const shrink = Math.max(0.3, Math.min(1, Math.sqrt(crowd / scene.dots)));
    scene.looks.forEach((look, index) => {
      const { r, g, b } = new three.Color(lookColours[look]);
      const size = switchedOff.has(look) ? 0 : (sizes[look] ?? 8) * shrink * devicePixelRatio;
      this.uniforms.styles.value[index]?.set(r, g, b, size);
    });
    this.uniforms.diamond.value = scene.looks.indexOf("item");
    this.uniforms.cut.value = cut + aboveCut;
    if (scene !== this.scene) this.upload(scene);
  }

  /** Visits the dots that are shown. The point is the same object in each call. */
  forEach(visit: (point: three.Vector3, position: number) => void): void {
    const { floats, words, dots = 0 } = this.scene ?? {};
    const point = new three.Vector3();
    for (let position = 0; floats && position < dots; ++position) {
      point.fromArray(floats, position * dot.words + dot.origin);
      const style = this.uniforms.styles.value[words?.[position * dot.words + dot.look] ?? 0];
      if (style?.w && point.z <= this.uniforms.cut.value) visit(point, position);
    }
  }

  private upload(scene: Scene): void {
    this.scene = scene;
    if (this.buffer.array.length < scene.floats.length) {
      this.buffer = new three.InterleavedBuffer(new Float32Array(2 * scene.floats.length), dot.words);
      this.points.geometry.dispose();
      this.points.geometry = new three.BufferGeometry()
        .setAttribute("position", new three.InterleavedBufferAttribute(this.buffer, 3, dot.origin))
        .setAttribute("look", new three.InterleavedBufferAttribute(this.buffer, 1, dot.look));
      // Otherwise three.js would compute the bounds, only to sort one object.
      this.points.geometry.boundingSphere = new three.Sphere();
    }
    const { array } = this.buffer;
    array.set(scene.floats);
    for (let at = dot.look; at < scene.words.length; at += dot.words) array[at] = scene.words[at] ?? 0;
    this.buffer.clearUpdateRanges();
    this.buffer.addUpdateRange(0, scene.floats.length);
    this.buffer.needsUpdate = true;
    this.points.geometry.setDrawRange(0, scene.dots);
  }
}

export function dotAt({ words, floats, looks }: Scene, position: number): Mention {
  const at = position * dot.words;
  const [x = 0, y = 0, z = 0] = floats.subarray(at + dot.origin, at + dot.origin + 3);
  return {
    entity: words[at + dot.slot],
    generation: words[at + dot.generation],
    look: looks[words[at + dot.look] ?? 0],
    origin: [x, y, z],
  };
}

/** Where an entity is in a scene, be it a body or a dot. */
export function find(scene: Scene, { entity, generation }: Mention): Mention | undefined {
  const body = scene.bodies.find((each) => each.entity === entity && each.generation === generation);
  if (body) return body;
  // Dots are in slot order.
  let [low, high] = [0, scene.dots];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((scene.words[middle * dot.words + dot.slot] ?? 0) < (entity ?? 0)) low = middle + 1;
    else high = middle;
  }
  const found = dotAt(scene, low);
  return found.entity === entity && found.generation === generation ? found : undefined;
}
