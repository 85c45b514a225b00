//! A report as one HTML file that needs nothing else.

use anyhow::Result;

use crate::report::Report;

pub fn render(report: &Report) -> Result<String> {
    // With no `<`, nothing in a diff or a name can end the element that holds the data.
    let data = serde_json::to_string(report)?.replace('<', "\\u003c");
    let script = [
        include_str!("../../page/elements.js"),
        include_str!("../../page/charts.js"),
        include_str!("../../page/page.js"),
    ];
    Ok(include_str!("../../page/page.html")
        .replace("/* STYLE */", include_str!("../../page/page.css"))
        .replace("/* SCRIPT */", &script.concat())
        .replace("\"REPORT\"", &data))
}
