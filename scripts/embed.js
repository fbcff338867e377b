// Bundles the report's page, style and scripts into include/explore/view/report_page.hpp, which is committed so
// that the library works from its headers alone. With --check, fails if that header is out of date.

import { buildSync } from "esbuild";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const view = new URL("../include/explore/view/", import.meta.url);
const header = new URL("report_page.hpp", view);

/**
 * A file of report/ with all that it imports.
 * @param {string} name
 */
function bundled(name) {
  const { outputFiles } = buildSync({
    entryPoints: [fileURLToPath(new URL(`report/${name}`, view))],
    bundle: true,
    minify: true,
    format: "esm",
    target: ["chrome100", "firefox100", "safari15.4"],
    lineLimit: 160,
    write: false,
  });
  return outputFiles[0].text;
}

/**
 * The page's two halves as constants of C++.
 * @param {string} name
 * @param {string} style
 * @param {string} script
 */
function constants(name, style, script) {
  const [opening, closing] = readFileSync(new URL("report/page.html", view), "utf8")
    .replace(/\n\s*/g, " ")
    .replace(/ (?=<(head|body|section|script)\b)/g, "\n")
    .replace('<link rel="stylesheet" href="style.css" />', () => `\n<style>\n${bundled(style)}</style>`)
    .replace(' src="main.js">', () => `>\n${bundled(script)}`)
    .split(/(?<=type="application\/json">)/);
  return `inline constexpr std::string_view ${name}_before_data = R"page(${opening})page";

inline constexpr std::string_view ${name}_after_data = R"page(${closing.trimEnd()}
)page";`;
}

const text = `#pragma once

// Generated from report/ by \`npm run embed\`. Do not edit.

#include <string_view>

namespace explore::detail {

// The standard promises literals of only 64 KiB, but GCC and Clang have no limit.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Woverlength-strings"

// clang-format off
${constants("full_page", "style.css", "main.js")}

${constants("plain_page", "plain.css", "plain.js")}
// clang-format on

#pragma GCC diagnostic pop

}  // namespace explore::detail
`;

if (!process.argv.includes("--check")) {
  writeFileSync(header, text);
} else if (readFileSync(header, "utf8") !== text) {
  console.error("report_page.hpp does not match include/explore/view/report/. Run: npm run embed");
  process.exitCode = 1;
}
