#include "inference/attention_map.h"

#include <fmt/format.h>

#include "base/log.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

// In pixels.
constexpr std::int64_t kCell = 38;
constexpr std::int64_t kLetter = 8;
constexpr std::int64_t kGap = 24;

// XML has no way to write most control characters, U+FFFE or U+FFFF, so those are spelt out.
std::string escaped(const std::string& text) {
  const std::string shown = printable(text);
  std::string safe;
  for (const auto& [code, bytes] : characters(shown))
    safe += code == '&'                        ? "&amp;"
            : code == '<'                      ? "&lt;"
            : code == '>'                      ? "&gt;"
            : code >= 0xfffd && code <= 0xffff ? fmt::format("\\u{:04x}", static_cast<int>(code))
                                               : std::string(bytes);
  return safe;
}

std::int64_t label_room(const ConceptAttention& set) {
  return kLetter * (1 + std::ssize(*std::ranges::max_element(set.concepts, {}, &std::string::size)));
}

// With its cells' top left corner at the origin.
std::string draw_layer(const ConceptAttention& set, std::int64_t layer) {
  const std::int64_t count = std::ssize(set.concepts);
  std::string svg = fmt::format(R"(<text x="{}" y="{}" text-anchor="middle">layer {}</text>)",
                                count * kCell / 2, count * kCell + 16, set.first_layer + layer + 1);
  const std::vector<float> weights = to_vector<float>(set.weights[layer]);
  for (std::int64_t row = 0; row < count; ++row) {
    const std::string name = escaped(set.concepts[row]);
    const std::int64_t middle = row * kCell + kCell / 2 + 4;
    svg += fmt::format(R"svg(<text transform="translate({} -6) rotate(-90)">{}</text>)svg", middle, name);
    if (layer == 0) svg += fmt::format(R"(<text x="-6" y="{}" text-anchor="end">{}</text>)", middle, name);
    for (std::int64_t column = 0; column < count; ++column) {
      const float weight = weights[row * count + column];
      svg += fmt::format(
          R"(<rect x="{0}" y="{1}" width="{2}" height="{2}" fill="#08519c" fill-opacity="{3:.5f}" stroke="#ccc"/>)"
          R"(<text x="{4}" y="{5}" text-anchor="middle" fill="{6}">{3:.2f}</text>)",
          column * kCell, row * kCell, kCell, weight, column * kCell + kCell / 2, middle,
          weight > 0.6 ? "white" : "black");
    }
  }
  return svg;
}

}  // namespace

std::string draw_attention(const std::vector<ConceptAttention>& sets) {
  std::string body;
  std::int64_t width = 16 * kCell;  // For the caption.
  std::int64_t top = 2 * kGap;
  for (const ConceptAttention& set : sets) {
    const std::int64_t side = std::ssize(set.concepts) * kCell;
    std::int64_t left = kGap + label_room(set);
    top += label_room(set);
    for (std::int64_t layer = 0; layer < set.weights.size(0); ++layer, left += side + kGap) {
      body += fmt::format("<g transform=\"translate({} {})\">{}</g>\n", left, top, draw_layer(set, layer));
    }
    width = std::max(width, left);
    top += side + 2 * kGap;
  }
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" font-family="sans-serif" font-size="12">
<rect width="100%" height="100%" fill="white"/>
<text x="{2}" y="{2}">The encoder's attention from each row's concept to each column's, as the mean over its heads</text>
{3}</svg>
)",
      width, top, kGap, body);
}

}  // namespace kgtrain
