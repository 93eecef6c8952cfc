#include "text/tables/xml_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/io/utf8.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

// Searching below each of many nested elements takes quadratic time.
constexpr int kMaxDepth = 64;

struct DepthCheck : pugi::xml_tree_walker {
  bool for_each(pugi::xml_node& node) override {
    last = node;
    return depth() < kMaxDepth;
  }

  pugi::xml_node last;
};

}  // namespace

XmlFile::XmlFile(std::filesystem::path name, std::string_view text) : name_(std::move(name)) {
  for (std::size_t end = 0; (end = text.find('\n', end)) != std::string::npos;) line_starts_.push_back(++end);
  const pugi::xml_parse_result result =
      document_.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!result) {
    throw InputError({locate(result.offset), std::string("invalid XML: ") + result.description(),
                      "correct it, or copy the file again if it is cut short"});
  }
  if (DepthCheck check; !document_.traverse(check))
    throw InputError(
        {locate(check.last), fmt::format("the XML is nested more than {} deep", kMaxDepth), "flatten it"});
}

Location XmlFile::locate(std::size_t offset) const {
  return {name_, std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin()};
}

std::string XmlFile::text_of(pugi::xml_node element, std::string_view beside) const {
  // A comment or CDATA cuts a text into pieces.
  std::string text;
  for (const pugi::xml_node piece : element.children()) {
    if (piece.type() == pugi::node_element && piece.name() != beside) {
      throw InputError(
          {locate(piece),
           fmt::format("there is a <{}> within the text of a <{}>", piece.name(), element.name()),
           "remove the tags, or write < as &lt;"});
    }
    text += piece.value();
  }
  if (valid_utf8_prefix(text) < text.size())
    throw InputError(
        {locate(element), "a reference such as &#55357; is no character", "write the character"});
  return composed(trimmed(text));
}

}  // namespace kgtrain
