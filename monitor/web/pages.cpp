#include "monitor/web/pages.h"

#include <fmt/format.h>

namespace kgtrain {
namespace {

constexpr std::string_view kStyle =
#include "literals/style.css.inc"
    ;
constexpr std::string_view kWidgets =
#include "literals/widgets.js.inc"
    ;
constexpr std::string_view kChart =
#include "literals/chart.js.inc"
    ;
constexpr std::string_view kLive =
#include "literals/live.js.inc"
    ;
constexpr std::string_view kReport =
#include "literals/report.js.inc"
    ;
constexpr std::string_view kTrial =
#include "literals/trial.js.inc"
    ;

// The policy forbids loading anything from elsewhere.
constexpr std::string_view kFrame = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; connect-src 'self'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<link rel="icon" href="data:,">
<title>kgtrain</title>
<style>{}</style>
<main><noscript>This page needs JavaScript.</noscript></main>
<script type="application/json" id="data">{}</script>
<script>"use strict";
{}{}{}</script>
</html>
)";

std::string page_of(std::string_view script, std::string_view json) {
  // JSON has `<` only within strings, where an escape stands for it and cannot end the element.
  std::string data;
  for (const char character : json) {
    if (character == '<') {
      data += "\\u003c";
    } else {
      data += character;
    }
  }
  return fmt::format(kFrame, kStyle, data, kWidgets, kChart, script);
}

}  // namespace

std::string live_page() { return page_of(kLive, "null"); }
std::string trial_page(std::string_view model_json) { return page_of(kTrial, model_json); }
std::string report_page(std::string_view runs_json) { return page_of(kReport, runs_json); }

}  // namespace kgtrain
