//! Measures of a small opaque picture, and of how two differ.

use image::RgbaImage;

/// How far apart, of 255, two colours must be for a player to notice.
const VISIBLE: u8 = 10;
/// How far apart two drivers' colours may be for one program.
const ROUNDING: u8 = 3;
/// How sharply, of 255, a gradient must break to be seen as a stair.
const STAIR: u16 = 28;
/// Enough that one step of a fade is less than [`VISIBLE`].
const FADE_STEPS: u8 = 32;

pub struct Frame {
    width: usize,
    pixels: Vec<[u8; 4]>,
}

impl From<RgbaImage> for Frame {
    fn from(picture: RgbaImage) -> Self {
        Self { width: picture.width() as usize, pixels: picture.as_chunks().0.to_vec() }
    }
}

impl Frame {
    /// The share of pixels that visibly differ. An edge that moved by less than a pixel does not count.
    pub fn changed_share(&self, other: &Self) -> f64 {
        let is_changed = |at: &usize| {
            let (own, others) = (self.pixels[*at], other.pixels[*at]);
            own != others
                && distance(own, others) > VISIBLE
                && !(other.has_near(*at, own) && self.has_near(*at, others))
        };
        self.share((0..self.pixels.len()).filter(is_changed).count())
    }

    /// The share of pixels that differ by more than rounding.
    pub fn share_apart(&self, other: &Self) -> f64 {
        let pairs = self.pixels.iter().zip(&other.pixels);
        self.share(pairs.filter(|(ours, theirs)| distance(**ours, **theirs) > ROUNDING).count())
    }

    /// The share of pixels that are no fade of `solid` over `empty`.
    pub fn share_unlike_fade(&self, solid: &Self, empty: &Self) -> f64 {
        let is_unlike = |at: &usize| !is_fade(self.pixels[*at], solid.pixels[*at], empty.pixels[*at]);
        self.share((0..self.pixels.len()).filter(is_unlike).count())
    }

    /// The column and row of each pixel that is the same in `twin`, and visibly other in `unlike`.
    pub fn alike_but_unlike(&self, twin: &Self, unlike: &Self) -> Vec<[u32; 2]> {
        let mut found = Vec::new();
        for (at, pixel) in self.pixels.iter().enumerate() {
            if distance(*pixel, twin.pixels[at]) <= ROUNDING && distance(*pixel, unlike.pixels[at]) > VISIBLE {
                found.push([at % self.width, at / self.width].map(|index| index as u32));
            }
        }
        found
    }

    /// The mean difference of a pixel, of 255.
    pub fn mean_distance(&self, other: &Self) -> f64 {
        let pairs = self.pixels.iter().zip(&other.pixels);
        self.share(pairs.map(|(ours, theirs)| usize::from(distance(*ours, *theirs))).sum())
    }

    /// Across, then down: the share of pixels that differ at all from the next. Blocks have few.
    pub fn detail(&self) -> [f64; 2] {
        [1, self.width].map(|step| {
            self.share(
                self.pixels.iter().zip(self.pixels.iter().skip(step)).filter(|(pixel, next)| pixel != next).count(),
            )
        })
    }

    /// Across, then down: the share of pixels at which a gradient breaks.
    pub fn stairs(&self) -> [f64; 2] {
        let breaks = |before: [u8; 4], middle: [u8; 4], after: [u8; 4]| {
            let bend = |channel: usize| {
                (before[channel] as u16 + after[channel] as u16).abs_diff(2 * middle[channel] as u16) > STAIR
            };
            bend(0) || bend(1) || bend(2)
        };
        [1, self.width].map(|step| {
            let triples = self.pixels.windows(2 * step + 1);
            self.share(triples.filter(|run| breaks(run[0], run[step], run[2 * step])).count())
        })
    }

    /// Whether a colour lies within the range of the pixel at `at` and its neighbours.
    fn has_near(&self, at: usize, color: [u8; 4]) -> bool {
        let around = |centre: usize, end: usize| centre.saturating_sub(1)..(centre + 2).min(end);
        let columns = around(at % self.width, self.width);
        let rows = around(at / self.width, self.pixels.len() / self.width);
        let near = rows.flat_map(|row| &self.pixels[row * self.width..][columns.clone()]);
        (0..3).all(|channel| {
            near.clone().any(|pixel| pixel[channel] <= color[channel].saturating_add(VISIBLE))
                && near.clone().any(|pixel| pixel[channel] >= color[channel].saturating_sub(VISIBLE))
        })
    }

    fn share(&self, count: usize) -> f64 {
        count as f64 / self.pixels.len() as f64
    }
}

/// Under any blending, scaling the output's colour or alpha gives some of the solid pixel plus some of what is behind.
fn is_fade(faded: [u8; 4], solid: [u8; 4], behind: [u8; 4]) -> bool {
    (0..=FADE_STEPS).rev().any(|step| {
        let kept = f32::from(step) / f32::from(FADE_STEPS);
        // The shares of what is behind that suit every channel. A full channel may stand for more than it shows.
        let (mut least, mut most) = (0.0_f32, 1.0_f32);
        for channel in 0..3 {
            let rest = f32::from(faded[channel]) - kept * f32::from(solid[channel]);
            let level = f32::from(behind[channel].max(1));
            if solid[channel] < u8::MAX {
                least = least.max((rest - f32::from(VISIBLE)) / level);
            }
            if faded[channel] < u8::MAX {
                most = most.min((rest + f32::from(VISIBLE)) / level);
            }
        }
        least <= most
    })
}

fn distance(a: [u8; 4], b: [u8; 4]) -> u8 {
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))
}
