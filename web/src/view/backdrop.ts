// The picture of the fixed geometry, with its corners shaded and its edges drawn. It is kept from frame to frame, depth
// and all, so that while the camera rests only entities are drawn.
import * as three from "three";

import { colours } from "../palette";

const vertexShader = `
  varying vec2 spot;
  void main() {
    spot = uv;
    gl_Position = vec4(position.xy, 0.0, 1.0);
  }`;

/** Red is how open a point is, by the points around it; green is how sharp an edge it lies on. */
const reliefShader = `
  uniform sampler2D depth;
  uniform mat4 unproject;
  uniform vec2 pixel;
  uniform float reach;
  varying vec2 spot;

  vec3 placeAt(vec2 at) {
    vec2 middle = (floor(at / pixel) + 0.5) * pixel;
    vec4 place = unproject * vec4(vec3(middle, textureLod(depth, middle, 0.0).r) * 2.0 - 1.0, 1.0);
    return place.xyz / place.w;
  }
  vec3 shorter(vec3 a, vec3 b) { return dot(a, a) < dot(b, b) ? a : b; }
  float bend(vec3 a, vec3 b) { return 1.0 - dot(normalize(a), normalize(b)); }

  void main() {
    gl_FragColor = vec4(1.0, 0.0, 0.0, 1.0);
    if (textureLod(depth, spot, 0.0).r == 1.0) return;
    vec3 here = placeAt(spot);
    vec3 left = here - placeAt(spot - vec2(pixel.x, 0.0));
    vec3 right = placeAt(spot + vec2(pixel.x, 0.0)) - here;
    vec3 down = here - placeAt(spot - vec2(0.0, pixel.y));
    vec3 up = placeAt(spot + vec2(0.0, pixel.y)) - here;
    vec3 normal = normalize(cross(shorter(left, right), shorter(down, up)));

    // Each pixel of a square of 16 looks in other directions, and the squares are blurred later.
    vec2 cell = mod(floor(gl_FragCoord.xy), 4.0);
    float turn = (cell.x * 4.0 + cell.y) / 16.0;
    float shut = 0.0;
    for (float i = 0.0; i < 6.0; i++) {
      float angle = 6.2832 * (turn * 7.0 + i / 6.0);
      float share = (i + turn + 0.3) / 6.3;
      vec3 other = placeAt(spot + vec2(cos(angle), sin(angle)) * share * reach * pixel) - here;
      float apart = length(other) + 0.01;
      float near = 1.0 - smoothstep(2.0, 5.0, apart / (length(other.xy) + 0.01));
      shut += max(dot(other, normal) / apart - 0.08, 0.0) * near;
    }
    gl_FragColor.rg = vec2(1.0 - shut / 3.2, smoothstep(0.03, 0.5, max(bend(left, right), bend(down, up))));
  }`;

const pictureShader = `
  uniform sampler2D colour, depth, relief;
  uniform vec2 pixel;
  varying vec2 spot;
  void main() {
    float open = 0.0;
    for (int i = 0; i < 4; i++) open += texture2D(relief, spot + (vec2(i % 2, i / 2) * 2.0 - 1.5) * pixel).r / 4.0;
    float shade = mix(0.35, 1.0, open) * (1.0 - 0.3 * texture2D(relief, spot + 0.3 * pixel).g);
    gl_FragDepth = texture2D(depth, spot).r;
    gl_FragColor = vec4(texture2D(colour, spot).rgb * (gl_FragDepth < 1.0 ? shade : 1.0), 1.0);
  }`;

/** The radius that is sampled around a point, as a share of the view's height. */
const reliefReach = 0.045;

export class Backdrop {
  /** Draws the picture, if it is put into a scene. */
  readonly picture: three.Mesh;
  private readonly plain = new three.WebGLRenderTarget(1, 1, {
    depthTexture: new three.DepthTexture(1, 1),
  });
  private readonly relief = new three.WebGLRenderTarget(1, 1, { depthBuffer: false });
  private readonly reliefPass: three.Mesh;
  private readonly uniforms = {
    colour: { value: this.plain.texture },
    depth: { value: this.plain.depthTexture },
    pixel: { value: new three.Vector2() },
    reach: { value: 0 },
    unproject: { value: new three.Matrix4() },
  };

  constructor(
    private readonly renderer: three.WebGLRenderer,
    samples: number,
  ) {
    this.plain.samples = samples;
    const pass = (fragmentShader: string, more = {}) => {
      const uniforms = { ...this.uniforms, ...more };
      const material = new three.ShaderMaterial({
        uniforms,
        vertexShader,
        fragmentShader,
        depthFunc: three.AlwaysDepth,
      });
      return Object.assign(new three.Mesh(new three.PlaneGeometry(2, 2), material), {
        frustumCulled: false,
        renderOrder: -1,
      });
    };
    this.reliefPass = pass(reliefShader);
    this.picture = pass(pictureShader, { relief: { value: this.relief.texture } });
  }

  paint(geometry: three.Scene, camera: three.Camera): void {
    const { renderer, uniforms } = this;
    const { x: width, y: height } = renderer.getDrawingBufferSize(new three.Vector2());
    this.plain.setSize(width, height);
    this.relief.setSize(width, height);
    uniforms.pixel.value.set(1 / width, 1 / height);
    uniforms.reach.value = height * reliefReach;
    uniforms.unproject.value.copy(camera.projectionMatrixInverse);
    renderer.setRenderTarget(this.plain);
    renderer.setClearColor(colours.background);
    renderer.render(geometry, camera);
    renderer.setRenderTarget(this.relief);
    renderer.render(this.reliefPass, camera);
    renderer.setRenderTarget(null);
  }
}
