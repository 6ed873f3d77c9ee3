//! Shadertoy code and plain fragment shaders: opening them, and converting them.

use spritefx::check;
use spritefx::document::Document;
use spritefx::source::{Severity, Workspace};

use crate::convert::{assert_has, faithful};
use crate::support::{self, Folder, compare, data, draw_file};

fn toy(top: &str, body: &str) -> String {
    format!("{top}\nvoid mainImage(out vec4 o, in vec2 p) {{\n{body}\n}}\n")
}

fn rendered(folder: &Folder, arguments: &str) -> image::RgbaImage {
    let run = folder.run(&Vec::from_iter(["render", "-o", "out.png"].into_iter().chain(arguments.split(' '))));
    assert_eq!(run.status, 0, "{}", run.stderr);
    image::open(folder.path("out.png")).unwrap().into_rgba8()
}

fn write_picture(folder: &Folder, name: &str, width: u32, height: u32) {
    let texel = |x: u32, y: u32| image::Rgba([(x * 6) as u8, (y * 9) as u8, ((x ^ y) * 8) as u8, 255]);
    image::RgbaImage::from_fn(width, height, texel).save(folder.path(name)).unwrap();
}

#[test]
fn shadertoy_code_converts() {
    let text = faithful(&data("convert/ripple.glsl"), None).text;
    assert_has(&text, &["// Ripples over the picture. 水波", "#define TAU 6.28318\n", "look(iChannel0Id,"]);
}

#[test]
fn shadertoy_code_shows_the_sprite_the_right_way_up() {
    let folder = Folder::new();
    let plain = support::effect(
        "",
        "#include <builtin/internal/sprite-texture>\nvec4 shade () { return texture(cc_spriteTexture, uv); }",
    );
    let expected = draw_file(&folder.write("plain.effect", plain));
    for read in ["texture(iChannel0, at / iResolution.xy)", "texelFetch(iChannel0, ivec2(at), 0)"] {
        let code = format!("uniform sampler2D iChannel0;\nvoid mainImage(out vec4 c, in vec2 at) {{ c = {read}; }}");
        compare(&draw_file(&folder.write("toy.glsl", code)), &expected).unwrap();
    }
}

#[test]
fn shadertoy_inputs_are_the_nodes_and_alpha_is_ignored() {
    let folder = Folder::new();
    let code = "void mainImage(out vec4 c, vec2 at) { c = vec4(vec3(at.y - 0.5, iResolution.x, iTime) / 255.0, 0); }";
    let path = folder.write("toy.frag", code);
    let mut document = Document::open(&path, &Workspace::default()).unwrap();
    let stage = &mut document.preset.stage;
    (stage.size, stage.margin, stage.time) = (Some([40, 20]), Some(2), Some(7.0));
    let picture = support::draw(&document.load(&Workspace::default()));
    assert_eq!(picture.get_pixel(2, 2).0, [19, 40, 7, 255]);
    assert_eq!(picture.get_pixel(2, 21).0, [0, 40, 7, 255]);
}

#[test]
fn shadertoy_errors_point_at_the_authors_line() {
    let folder = Folder::new();
    let path = folder.write("toy.glsl", "// 注释\nvoid mainImage(out vec4 c, vec2 at) {\n  c = vec4(iTme);\n}\n");
    let faults = support::open(&path).1.faults;
    let span = faults[0].span.as_ref().unwrap();
    assert_eq!((span.line(), span.text(), &span.file.path), (3, "iTme", &path));
    let faults = support::open(&folder.write("other.glsl", "void other() {}")).1.faults;
    assert_has(&faults[0].message().to_string(), &["no mainImage"]);
}

#[test]
fn each_channel_has_its_own_size_before_and_after_converting() {
    let folder = Folder::new();
    write_picture(&folder, "sprite.png", 40, 24);
    write_picture(&folder, "other.png", 32, 8);
    let top = "float height (sampler2D picture) { return float(textureSize(picture, 0).y); }";
    let body = "o = vec4(vec3(iChannelResolution[0].x, iChannelResolution[1].x, height(iChannel0) + height(iChannel1)) / 255.0, 1);";
    folder.write("toy.glsl", toy(top, body));
    let options = "--sprite sprite.png --size 16x16 --set iChannel1=other.png";
    let run = folder.run(&Vec::from_iter(format!("convert toy.glsl -o new.effect {options}").split(' ')));
    assert_eq!(run.status, 0, "{}", run.stderr);
    folder.write("old.effect", spritefx::lower::as_on_webgl1(&folder.read("new.effect")).unwrap());
    for name in ["toy.glsl", "new.effect", "new.effect --packed", "old.effect --packed"] {
        assert_eq!(rendered(&folder, &format!("{name} {options}")).get_pixel(8, 8).0, [40, 32, 32, 255], "{name}");
    }
}

#[test]
fn the_result_draws_the_same_from_an_atlas() {
    let folder = Folder::new();
    write_picture(&folder, "sprite.png", 40, 24);
    let look = "#define AT(s, uv) look(s, uv)\nvec4 look (sampler2D picture, vec2 uv) { return texture(picture, uv); }";
    let reads = "vec2 uv = p / iResolution.xy; o = AT(iChannel0, uv * 1.5 - 0.2) * 0.7 + 0.3 * AT(iChannel1, uv);";
    for code in [toy(look, reads), toy("", "o = vec4(p / iResolution.xy, gl_FragCoord.x / 40.0, 1);")] {
        let text = faithful(&folder.write("toy.glsl", code), None).text;
        folder.write("new.effect", text);
        let lone = rendered(&folder, "toy.glsl --sprite sprite.png");
        compare(&rendered(&folder, "new.effect --sprite sprite.png --packed"), &lone).unwrap();
    }
}

#[test]
fn converting_into_a_project_adds_the_script() {
    let folder = Folder::new();
    folder.write("package.json", r#"{ "creator": { "version": "3.8.5" } }"#);
    folder.write("assets/toy.glsl", toy("", "o = vec4(p / iResolution.xy, 0, 1);"));
    let run = folder.run(&["convert", "assets/toy.glsl", "-o", "assets/new.effect", "--size", "8x8"]);
    assert_eq!(run.status, 0, "{}", run.stderr);
    assert!(folder.path("assets/SpriteFx.ts").exists(), "{}", run.stderr);
}

#[test]
fn a_buffer_is_named() {
    let folder = Folder::new();
    let reads = "o = texture(iChannel0, p);";
    folder.write("tabs/Buffer A.glsl", "");
    let plain = "uniform sampler2D u_buffer0;\nvoid main () { gl_FragColor = texture2D(u_buffer0, vec2(0.5)); }";
    for (name, code, severity) in [
        ("a.glsl", toy("", reads), Severity::Note),
        ("a.glsl", toy("// Blurs Buf A.", reads), Severity::Warning),
        ("tabs/Image.glsl", toy("", reads), Severity::Warning),
        ("a.glsl", toy("#iChannel0 \"self\"", reads), Severity::Error),
        ("a.glsl", toy("", reads).repeat(2), Severity::Error),
        ("a.frag", plain.into(), Severity::Error),
    ] {
        let found = check::verdict(&folder.write(name, &code), &Default::default(), &Workspace::default().files());
        assert_eq!((found[0].code(), found[0].severity), ("shadertoy", severity), "{code}");
        assert_has(&found[0].message().to_string(), &["buffer", "not supported"]);
    }
}

#[test]
fn a_cube_map_is_named_and_read_as_a_panorama() {
    let folder = Folder::new();
    let path = folder.write("toy.glsl", toy("", "o = texture(iChannel0, vec3(p / iResolution.xy - 0.5, -0.2));"));
    assert!(faithful(&path, None).notes.iter().any(|note| note.message().to_string().contains("cube maps")));
}

#[test]
fn a_global_may_start_from_an_input() {
    let folder = Folder::new();
    let path = folder
        .write("toy.glsl", toy("vec2 middle = iResolution.xy / 2.0;", "o = vec4(middle / 255.0, p.x / 255.0, 1);"));
    assert_eq!(rendered(&folder, "toy.glsl --size 40x20").get_pixel(10, 10).0[..2], [20, 10]);
    faithful(&path, None);
}

#[test]
fn a_plain_shader_gets_the_inputs_of_its_players() {
    let folder = Folder::new();
    write_picture(&folder, "sprite.png", 40, 24);
    let shadertoy =
        "vec2 uv = p / iResolution.xy; o = vec4(texture(iChannel0, uv).rg, uv.y * iTime + iMouse.x / 40.0, 1);";
    folder.write("toy.glsl", toy("", shadertoy));
    let expected = rendered(&folder, "toy.glsl --sprite sprite.png --time 0.5 --set iMouse=8,0,0,0");
    let inputs = "uniform vec2 u_resolution, u_mouse;\nuniform float u_time;\nuniform sampler2D u_tex0;\nuniform vec2 u_tex0Resolution;";
    let older = format!(
        "#ifdef GL_ES\nprecision mediump float;\n#endif\n{inputs}\nfloat round (float sample) {{ return sample; }}
void main() {{
  vec2 smooth = gl_FragCoord.xy / u_resolution;
  gl_FragColor = vec4(texture2D(u_tex0, smooth).rg, round(smooth.y * u_time) + u_mouse.x / u_tex0Resolution.x, 1.0);
}}"
    );
    let newer = format!(
        "#version 300 es\nprecision highp float;\n{inputs}\nin vec2 v_texcoord;\nout vec4 color;
void main() {{ color = vec4(texture(u_tex0, v_texcoord).rg, v_texcoord.y * u_time + u_mouse.x / u_resolution.x, 1); }}"
    );
    for code in [older, newer] {
        let path = folder.write("plain.frag", code);
        folder.write("new.effect", faithful(&path, None).text);
        for name in ["plain.frag", "new.effect --packed"] {
            let picture = rendered(&folder, &format!("{name} --sprite sprite.png --time 0.5 --set u_mouse=8,0"));
            compare(&picture, &expected).unwrap();
        }
    }
}

#[test]
fn a_plain_shaders_own_uniforms_become_properties() {
    let folder = Folder::new();
    let code = "uniform float u_gain = 0.5;\nuniform vec3 u_tint = vec3(0.2, 0.4, 1.0);\nuniform int u_steps = 2;\nuniform bool u_on;
void main() { gl_FragColor = vec4(u_tint * u_gain * float(u_steps), u_on ? 0.0 : step(4.0, gl_FragCoord.x)); }";
    let text = faithful(&folder.write("plain.frag", code), None).text;
    assert_has(&text, &["u_gain: { value: 0.5 }", "u_tint: { value: [0.2, 0.4, 1.0], target: u_tintValue.xyz }"]);
    folder.write("new.effect", text);
    assert_eq!(
        rendered(&folder, "new.effect --size 16x16 --set u_steps=1 --set u_gain=1").get_pixel(8, 8).0,
        [51, 102, 255, 255]
    );
}

#[test]
fn a_texture_with_no_mipmaps_has_a_size_at_every_level() {
    let folder = Folder::new();
    write_picture(&folder, "sprite.png", 40, 24);
    let body = "o = vec4(vec3(textureSize(iChannel0, 2), textureSize(iChannel0, 9).x) / 255.0, 1);";
    folder.write("toy.glsl", toy("", body));
    assert_eq!(rendered(&folder, "toy.glsl --sprite sprite.png").get_pixel(8, 8).0, [10, 6, 1, 255]);
}

#[test]
fn a_line_comment_opens_no_block_comment_for_creator() {
    let folder = Folder::new();
    let code = toy("//*Title****/\n// a /* b\n// c /* d */", "o = vec4(p / iResolution.xy, 0, 1); /* end */");
    let text = faithful(&folder.write("toy.glsl", code), None).text;
    assert_has(&text, &["// *Title****/", "// a / * b", "// c /* d */"]);
}

/// The middle of a picture of 8 by 8, on an opaque sprite of one colour.
fn middle(code: &str) -> [u8; 4] {
    let folder = Folder::new();
    image::RgbaImage::from_pixel(8, 8, image::Rgba([51, 102, 204, 255])).save(folder.path("sprite.png")).unwrap();
    folder.write("toy.glsl", code);
    let picture = rendered(&folder, "toy.glsl --sprite sprite.png");
    picture.get_pixel(picture.width() / 2, picture.height() / 2).0
}

fn said(code: &str) -> String {
    let folder = Folder::new();
    let found = check::verdict(&folder.write("toy.glsl", code), &Default::default(), &Workspace::default().files());
    found.iter().map(|remark| remark.render(false)).collect()
}

#[test]
fn alpha_counts_only_where_the_code_means_it() {
    for (body, alpha, note) in [
        ("o = vec4(1.) - c;", 255, "alpha is ignored"),
        ("o = abs(c - AT(u + .1)) * 4.;", 255, "alpha is ignored"),
        ("o = fwidth(c);", 255, "alpha is ignored"),
        ("o = vec4(c.r);", 255, "alpha is ignored"),
        ("o = vec4(length(c - AT(u + .1)));", 255, "alpha is ignored"),
        ("o.rgb = c.rgb; o.a = c.a * .4;", 102, ""),
        ("o = vec4(c.rgb, c.g);", 102, "counts here"),
        ("o = mix(c, vec4(0), c.r);", 204, "counts here"),
    ] {
        let top = "#define AT(uv) texture(iChannel0, uv)";
        let code = toy(top, &format!("vec2 u = p / iResolution.xy; vec4 c = AT(u); {body}"));
        assert_eq!(middle(&code)[3], alpha, "{body}");
        assert_has(&said(&code), &[note]);
    }
}

#[test]
fn a_channel_that_the_sprite_stands_in_for_is_named() {
    assert_has(&said(&toy("", "o = texture(iChannel1, p);")), &["iChannel1 is a property", "the sprite in its place"]);
}

#[test]
fn the_sprite_has_its_size_on_webgl1_without_the_script() {
    let folder = Folder::new();
    write_picture(&folder, "sprite.png", 40, 24);
    folder.write("toy.glsl", toy("", "o = vec4(vec3(textureSize(iChannel0, 0), 0) / 255.0, 1);"));
    let run = folder.run(&["convert", "toy.glsl", "-o", "new.effect", "--sprite", "sprite.png"]);
    assert_eq!(run.status, 0, "{}", run.stderr);
    let text = spritefx::lower::as_on_webgl1(&folder.read("new.effect")).unwrap();
    let signs_of_script = ["flags <= -1000000.0", "fxScale.x > 0.0"];
    assert_has(&text, &signs_of_script);
    folder.write("bare.effect", signs_of_script.iter().fold(text, |text, sign| text.replace(sign, "false")));
    assert_eq!(rendered(&folder, "bare.effect --sprite sprite.png").get_pixel(12, 12).0, [40, 24, 0, 255]);
}

#[test]
fn a_uniforms_value_is_worked_out() {
    let code = "#define FULL 255.0\nconst float TWO = 2.0;\nuniform float u_h = TWO / 10.0, u_k = -(0.5 - 1.5);
uniform vec3 u_c = vec3(255., 102., 0.) / FULL;\nvoid main () { gl_FragColor = vec4(u_h, u_c.y, u_k, 1.); }";
    assert_eq!(middle(code), [51, 102, 255, 255]);
    let code = "uniform float u_a, u_b = u_a;\nvoid main () { gl_FragColor = vec4(u_b); }";
    assert_has(&said(code), &["\"u_b\" could not be worked out"]);
}

#[test]
fn a_variable_of_one_case_is_known_in_the_next() {
    let cases = "case 0: float t = (o.r = 1.); break; default: t = .4; o.g = t;";
    let body = format!("float t = .2; o = vec4(0); switch (int(iResolution.z)) {{ {cases} }} o.b = t;");
    assert_eq!(middle(&toy("", &body)), [0, 102, 51, 255]);
}

#[test]
fn any_index_finds_a_channels_size() {
    let body = "o = vec4(0); for (int i = 0; i < 1; i++) o.rgb = iChannelResolution[i] / 255.;";
    assert_eq!(middle(&toy("", body)), [8, 8, 1, 255]);
}

#[test]
fn a_main_that_works_on_the_result_runs() {
    let with = |main: &str| toy("", "o = vec4(1, 0, 0, 1);") + &format!("void main () {{ vec4 c; {main} }}");
    assert_eq!(middle(&with("mainImage(c, gl_FragCoord.xy); gl_FragColor = 1. - c;")), [0, 255, 255, 255]);
    let of_another_player = with("mainImage(c, gl_FragCoord.xy + hostOffset); gl_FragColor = c;");
    assert_eq!(middle(&of_another_player), [255, 0, 0, 255]);
    assert_has(&said(&of_another_player), &["main is left out"]);
}

#[test]
fn the_sandboxs_surface_is_supplied_and_another_varying_is_named() {
    let code = "varying vec2 surfacePosition;\nuniform vec2 surfaceSize;
void main () { gl_FragColor = vec4(surfacePosition * 3.2, surfaceSize.x, 1.); }";
    assert_eq!(middle(code), [51, 0, 255, 255]);
    let code = "varying vec3 v_normal;\nvoid main () { gl_FragColor = vec4(v_normal, 1.); }";
    assert_has(&said(code), &["no value for the varying \"v_normal\""]);
}

#[test]
fn the_code_may_use_the_wrappers_names() {
    let top = "float nodeSize = .2;\nuniform float sprite_uv = .4;\nfloat fxSize () { return 1.; }";
    assert_eq!(middle(&toy(top, "o = vec4(nodeSize, sprite_uv, fxSize(), 1);")), [51, 102, 255, 255]);
    let folder = Folder::new();
    faithful(&folder.write("toy.glsl", toy(top, "o = vec4(nodeSize, sprite_uv, fxSize() / p.x, 1);")), None);
}
