//! The effect library, as live thumbnails on the present sprite.

use std::path::{Path, PathBuf};

use egui::{Align, Frame, Layout, Panel, Ui};

use super::language::tr;
use super::thumbnails::Subject;
use super::widgets::{Icon, padded, text_button, tile, tile_grid};
use super::{Command, Session};
use crate::document::{Document, Loader, Origin};
use crate::material::Preset;
use crate::source::{Diagnostic, Files, builtin, paths, save};
use crate::stage::Stage;

/// Thumbnails move at this rate, to leave the device to the viewport.
const THUMBNAIL_FPS: f64 = 20.0;

/// The Chinese title and description of each effect. The English ones are the first two lines of its file.
#[rustfmt::skip]
const CHINESE: [(&str, &str, &str); 24] = [
    ("blur", "模糊", "让精灵柔和地失焦，边缘不会发黑。"),
    ("color-rotate", "彩色旋转", "彩虹色轮绕中心旋转，色相随角度变化。"),
    ("color-rotate-2x", "彩色旋转（2.4）", "为 Cocos Creator 2.4 编写的彩虹色轮。"),
    ("color-rotate-glow", "彩色旋转·发光", "精灵与旋转的彩虹光芒以相加混合照亮背景。"),
    ("color-rotate-lookup", "彩色旋转·查色表", "色轮从渐变纹理取色，可换成任意配色。"),
    ("color-rotate-radial", "彩色旋转·径向", "彩虹环从中心向外流动，也可卷成螺旋。"),
    ("color-rotate-ring", "彩色旋转·光环", "旋转的彩虹光环围绕精灵，其余部分保持原样。"),
    ("color-rotate-wave", "彩色旋转·波浪", "彩虹色轮的辐条像丝带一样扭动。"),
    ("cooldown", "冷却", "技能图标恢复时，指针扫去上面的阴影。"),
    ("dissolve", "溶解", "精灵沿着发光的不规则边缘燃烧消失。"),
    ("drop-shadow", "投影", "柔和的阴影让精灵浮在背景之上。"),
    ("flash", "扫光", "一道倾斜的光带扫过精灵。"),
    ("grey", "置灰", "褪去精灵的颜色，用于未解锁的物品和禁用的按钮。"),
    ("hit-flash", "受击闪白", "精灵瞬间染成一种颜色再恢复，表示受到伤害。"),
    ("hologram", "全息投影", "精灵变成带扫描线和撕裂感的半透明投影。"),
    ("hue-saturation", "色相与饱和度", "调整色相、饱和度、对比度和明度，一张图得到多种变体。"),
    ("mosaic", "马赛克", "精灵碎成方块，每块取其下方颜色的平均值。"),
    ("outer-glow", "外发光", "柔和的呼吸光环绕精灵的轮廓。"),
    ("outline", "描边", "沿精灵边缘的实线，用单独的 Pass 绘制。"),
    ("rounded-corners", "圆角", "把精灵裁成圆角矩形或圆形，可加边框。"),
    ("uv-scroll", "UV 滚动", "图片不断重复滑动，适合天空、传送带和菜单背景。"),
    ("vortex", "漩涡", "精灵扭成漩涡，再慢慢展开。"),
    ("water", "水波", "精灵如在浅水下晃动，表面波光粼粼。"),
    ("wave", "波浪", "一道波浪穿过精灵，像风中的旗帜。"),
];

pub struct Library {
    entries: Vec<Entry>,
}

struct Entry {
    path: PathBuf,
    english: (&'static str, &'static str),
    chinese: (&'static str, &'static str),
}

impl Default for Library {
    fn default() -> Self {
        let entry = |name: &'static str| {
            let mut heading = builtin::file(name)
                .and_then(|file| file.contents_utf8())
                .unwrap_or_default()
                .lines()
                .map(|line| line.trim_start_matches('/').trim());
            let english = (heading.next().unwrap_or(name), heading.next().unwrap_or_default());
            let chinese =
                CHINESE.iter().find(|(own, ..)| *own == name).map_or(english, |(_, title, about)| (*title, *about));
            Entry { path: builtin::path(name), english, chinese }
        };
        let mut entries: Vec<Entry> = builtin::effects().map(entry).collect();
        // The rainbow comes first and its variants last, so that the first screen shows the library's range.
        entries.sort_by_key(|entry| {
            (entry.english.0 != "Color Rotate", entry.english.0.starts_with("Color Rotate"), entry.english.0)
        });
        Self { entries }
    }
}

impl Library {
    pub fn ui(&self, ui: &mut Ui, session: &mut Session) {
        let effect = session.document.preset.effect.clone();
        if builtin::name(&effect).is_some() {
            Panel::bottom("new from this").frame(Frame::NONE).show(ui, |ui| {
                padded(ui, |ui| {
                    let command = Command::NewFrom(effect.clone());
                    let button = ui
                        .with_layout(Layout::top_down_justified(Align::Center), |ui| {
                            text_button(ui, Icon::CopyPlus, command.label())
                        })
                        .inner;
                    if button
                        .on_hover_text(tr(
                            "Copies this effect and its textures to a folder of yours, to edit and ship.",
                            "把此效果及其纹理复制到你的文件夹，以便修改和发布。",
                        ))
                        .clicked()
                    {
                        session.send(command);
                    }
                });
            });
        }
        let own = &session.document.preset.stage;
        let stage = Stage {
            size: None,
            canvas: None,
            margin: None,
            position: None,
            backdrop: None,
            time: None,
            blend: None,
            loop_secs: None,
            color: None,
            background: None,
            ..own.clone()
        };
        let time_secs = Some((session.clock.time_secs * THUMBNAIL_FPS).floor() / THUMBNAIL_FPS);
        session.needs_clock = true;
        tile_grid(ui, self.entries.len(), |ui, index, rect| {
            let Entry { path, english, chinese } = &self.entries[index];
            let (title, about) = *tr(english, chinese);
            let (response, picture) = tile(ui, rect, path, title, *path == effect);
            // The document's own picture comes first.
            if session.loads > 0 {
                session.thumbnails.show(ui, picture, Subject { path, stage: Some(&stage), time_secs });
            }
            response.context_menu(|ui| Command::NewFrom(path.clone()).menu_item(ui, session, None));
            if response.on_hover_text(format!("{title}\n{about}")).clicked() {
                session.send(Command::Open(path.clone()));
            }
        });
    }
}

/// Asks where the copy goes, writes it, and opens it.
pub fn new_from(session: &mut Session, effect: PathBuf) {
    let extension = paths::extension(&effect);
    let dialog = session
        .dialog(tr("Copy the effect to", "将效果复制到"))
        .set_file_name(format!("{}.{extension}", paths::stem(&effect)))
        .add_filter(tr("Effect", "效果"), &[&extension]);
    session.pick_save(dialog, &[&extension], move |session, chosen| {
        let (loader, before) = (session.loader.clone(), session.document.preset.clone());
        let is_open = before.effect == effect;
        let is_tuned = is_open && session.document.starters() != Some(&before.material);
        let values = if is_open {
            Preset { name: None, ..before.clone() }
        } else {
            Preset { stage: before.stage.clone(), ..Preset::of_effect(&effect) }
        };
        session.spawn(
            move || copy(values, is_tuned, &chosen, &loader),
            move |session, copied| match copied {
                Ok(copy) => {
                    // The copy took the tuned values along, so nothing is left behind to ask about.
                    if is_open && session.document.preset == before {
                        session.document.start_here();
                    }
                    session.send(Command::Open(copy));
                }
                Err(fault) => session.report(&fault),
            },
        );
    });
}

/// Copies a preset's effect and its built-in textures. Returns what to open: the copy or, if there are textures or
/// tuned values, a preset of it that holds them.
fn copy(values: Preset, is_tuned: bool, chosen: &Path, loader: &Loader) -> Result<PathBuf, Diagnostic> {
    let effect = &values.effect.clone();
    let (files, destination) = (Files::default(), chosen.to_owned());
    save::write(&destination, &files.bytes(effect, Files::MAX_TEXT_BYTES)?)?;
    let mut document = Document::new(
        Preset { effect: destination.clone(), name: Some(paths::stem(&destination)), ..values },
        Origin::Effect,
    );
    document.load(loader);
    if !is_tuned && document.preset.material.textures().next().is_none() {
        return Ok(destination);
    }
    for texture in document.preset.material.textures_mut().filter(|texture| builtin::name(texture).is_some()) {
        let bytes = files.bytes(texture, Files::MAX_TEXT_BYTES)?;
        let wanted = destination.with_file_name(format!("{}.{}", paths::stem(texture), paths::extension(texture)));
        *texture = if std::fs::read(&wanted).is_ok_and(|existing| existing == *bytes) {
            wanted
        } else {
            paths::unused(&wanted)
        };
        save::write(texture, &bytes)?;
    }
    let preset = paths::unused(&destination.with_extension("json"));
    document.save_as(&preset)?;
    Ok(preset)
}
