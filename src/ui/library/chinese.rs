//! The library in Chinese. Its files are in English, and Creator shows only one label for each property.

use crate::material::Controls;
use crate::ui::language::tr;

/// The Chinese title and description of each effect. The English ones are the first two lines of its file.
#[rustfmt::skip]
pub const EFFECTS: [(&str, &str, &str); 24] = [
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

#[rustfmt::skip]
const LABELS: [(&str, &str); 59] = [
    ("Amount", "程度"), ("Amplitude", "振幅"), ("Angle", "角度"), ("Border color", "边框颜色"),
    ("Border width", "边框宽度"), ("Brightness", "亮度"), ("Caustics", "焦散"), ("Center", "中心"),
    ("Color", "颜色"), ("Contrast", "对比度"), ("Cycle speed", "变色速度"), ("Density", "密度"),
    ("Edge width", "边缘宽度"), ("Ember color", "余烬颜色"), ("Hand color", "指针颜色"), ("Hand width", "指针宽度"),
    ("Hot color", "灼热颜色"), ("Hue", "色相"), ("Inset", "内缩"), ("Intensity", "强度"),
    ("Lightness", "明度"), ("Line count", "扫描线数量"), ("Line depth", "扫描线深度"), ("Mix", "混合"),
    ("Noise", "噪声图"), ("Noise scale", "噪声缩放"), ("Offset", "偏移"), ("Pin left edge", "固定左边缘"),
    ("Progress", "进度"), ("Pulse", "脉动"), ("Pulse speed", "脉动速度"), ("Radius", "半径"),
    ("Ramp", "渐变图"), ("Rays", "光芒"), ("Repeat rate", "重复频率"), ("Rest", "间歇"),
    ("Rotation speed", "旋转速度"), ("Saturation", "饱和度"), ("Shade color", "遮罩颜色"), ("Shading", "明暗"),
    ("Softness", "柔和度"), ("Speed", "速度"), ("Spiral arms", "螺旋臂数"), ("Sprite size", "精灵尺寸"),
    ("Sprite texture", "精灵纹理"), ("Strength", "强度"), ("Sweep", "方向性"), ("Tear", "撕裂"),
    ("Thickness", "粗细"), ("Tile size", "方块大小"), ("Tiling", "平铺次数"), ("Tint", "染色"),
    ("Twist", "扭曲"), ("Velocity", "滚动速度"), ("Water color", "水色"), ("Wave count", "波纹数量"),
    ("Wave height", "波纹高度"), ("Wave speed", "波纹速度"), ("Width", "宽度"),
];

/// A library effect's controls, labelled in the interface's language.
pub fn translated(controls: &Controls) -> Controls {
    let mut controls = controls.clone();
    for label in controls.properties.values_mut().filter_map(|control| control.editor.display_name.as_mut()) {
        if let Some((english, chinese)) = LABELS.iter().find(|(english, _)| english == label) {
            *label = tr(*english, *chinese).into();
        }
    }
    controls
}
