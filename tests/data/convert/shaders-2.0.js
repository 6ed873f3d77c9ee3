// Two shaders for Creator 2.0.
const vert = `
    uniform mat4 viewProj;
    uniform mat4 model;
    uniform float time;
    attribute vec3 a_position;
    attribute vec2 a_uv0;
    varying vec2 uv0;
    void main () {
        uv0 = a_uv0;
        gl_Position = viewProj * model * vec4(a_position + vec3(sin(time), 0, 0), 1);
    }`;

module.exports = [
  {
    name: 'Ripple',
    params: [{ name: 'depth', defaultValue: 0.05 }],
    defines: [{ name: 'GREY' }, { name: 'RINGS', value: 4 }],
    vert,
    frag: `
    #extension GL_OES_standard_derivatives : enable
    #ifdef GL_ES
    precision mediump float;
    #endif
    uniform sampler2D texture;
    uniform highp float time;
    // How far the picture is pushed.
    uniform float depth, filter;
    uniform vec3 imageSize; // 图片大小
    uniform mat3 turn;
    varying vec2 uv0;

    void paint (vec4 pixel) { gl_FragColor = pixel; }

    void main (void) {
        float flat = sin(length(uv0 - 0.5) * float(RINGS) * 6.28 - time) * depth * filter;
        vec2 uv = (turn * vec3(uv0, 1)).xy + flat + 8.0 / vec2(imageSize);
        paint(texture2D(texture, uv) + fwidth(uv0.x));
        #ifdef GREY
        gl_FragColor.rgb = gl_FragColor.ggg;
        #endif
    }`,
  },
  {
    name: 'Joined',
    vert,
    frag: [
      'uniform sampler2D picture;',
      'varying vec2 uv0;',
      '// Swaps red and blue.',
      'void main () { gl_FragColor = texture2D(picture, uv0).bgra; }',
    ].join('\n'),
  },
];
