//! An SVG picture with a title and two axes.

use std::fmt::Write;

use crate::base::text::{grouped, visible};

/// The plotting area, in pixels.
pub const WIDTH: usize = 720;
const LEFT: usize = 80;
const TOP: usize = 56;
const RIGHT: usize = 50;
const BOTTOM: usize = 48;
const LONGEST_TITLE: usize = 90;

/// The whole numbers from `low` to `high`, each with an equal share of the axis.
pub struct Axis {
    pub name: String,
    pub low: i128,
    pub high: i128,
}

impl Axis {
    pub fn count(&self) -> i128 {
        self.high - self.low + 1
    }

    /// Which of `bins` equal parts `number` falls in.
    pub fn bin(&self, number: i128, bins: usize) -> usize {
        ((number - self.low) * bins as i128 / self.count()) as usize
    }

    /// Round numbers, each with its label and how far along the axis it lies. Numbers too long to
    /// read are counted from the axis's start, which its name then gives.
    fn ticks(&self) -> (String, Vec<(String, f64)>) {
        const MOST_TICKS: i128 = 8;
        const LONGEST: i128 = 99_999_999;
        let origin = if self.high > LONGEST && self.low > self.count() {
            self.low
        } else {
            0
        };
        let steps = (0..).flat_map(|power| [1, 2, 5].map(|it| it * 10i128.pow(power)));
        let step = steps
            .take(100)
            .find(|step| self.count() <= step * MOST_TICKS)
            .unwrap_or(1);
        let first = (self.low - origin + step - 1).div_euclid(step);
        let numbers = (first..)
            .map(|it| it * step)
            .take_while(|it| origin + it <= self.high);
        let tick = |number: i128| {
            let label = match number {
                0..=LONGEST => grouped(number as u128),
                ..0 => number.to_string(),
                _ => format!("{:e}", number as f64),
            };
            (
                label,
                ((origin + number - self.low) as f64 + 0.5) / self.count() as f64,
            )
        };
        let name = match origin {
            0 => self.name.clone(),
            _ => format!("{} - {}", self.name, grouped(origin as u128)),
        };
        (name, numbers.map(tick).collect())
    }
}

pub struct Picture<'a> {
    pub title: &'a str,
    pub note: &'a str,
    pub across: &'a Axis,
    pub up: &'a Axis,
    /// Of the plotting area, in pixels.
    pub size: [usize; 2],
}

impl Picture<'_> {
    /// `marks` is drawn on a grid of `cells` that fills the plotting area, with its origin at the
    /// bottom left.
    pub fn around(&self, marks: &str, cells: [usize; 2]) -> String {
        let [width, height] = self.size;
        let (whole_width, whole_height) = (LEFT + WIDTH + RIGHT, TOP + height + BOTTOM);
        let (base, right) = (TOP + height, LEFT + width);
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{whole_width}\" \
             height=\"{whole_height}\" viewBox=\"0 0 {whole_width} {whole_height}\" \
             font-family=\"sans-serif\" font-size=\"12\" fill=\"#222\">\n\
             <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n"
        );
        let mut text = |x: f64, y: f64, style: &str, words: &str| {
            let _ = writeln!(
                svg,
                "<text x=\"{x:.1}\" y=\"{y:.1}\" {style}>{}</text>",
                escaped(words)
            );
        };
        let (middle, end) = ("text-anchor=\"middle\"", "text-anchor=\"end\"");
        text(LEFT as f64, 22.0, "font-size=\"15\"", self.title);
        text(LEFT as f64, 42.0, "fill=\"#555\"", self.note);
        let mut rules = String::new();
        let (name, ticks) = self.across.ticks();
        text((LEFT + width / 2) as f64, base as f64 + 38.0, middle, &name);
        for (label, along) in ticks {
            let x = LEFT as f64 + along * width as f64;
            text(x, base as f64 + 19.0, middle, &label);
            rules += &format!("M{x:.1} {TOP}V{}", base + 5);
        }
        let (name, ticks) = self.up.ticks();
        let turned = format!("{middle} transform=\"rotate(-90)\"");
        text(-((TOP + height / 2) as f64), 14.0, &turned, &name);
        for (label, along) in ticks {
            let y = base as f64 - along * height as f64;
            text(LEFT as f64 - 8.0, y + 4.0, end, &label);
            rules += &format!("M{} {y:.1}H{right}", LEFT - 5);
        }
        let scale = [
            width as f64 / cells[0] as f64,
            height as f64 / cells[1] as f64,
        ];
        svg + &format!(
            "<path d=\"{rules}\" stroke=\"#ddd\"/>\n\
             <g transform=\"translate({LEFT} {base}) scale({:.4} -{:.4})\">\n{marks}</g>\n\
             <path d=\"M{} {TOP}V{}H{right}\" fill=\"none\" stroke=\"#222\"/>\n</svg>\n",
            scale[0],
            scale[1],
            LEFT - 3,
            base + 3
        )
    }
}

/// A user's text, cut to fit and safe between tags.
fn escaped(text: &str) -> String {
    let text = visible(text);
    let mut shown: String = text.chars().take(LONGEST_TITLE).collect();
    if shown.len() < text.len() {
        shown += "...";
    }
    shown
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
