#include "text/generated_graphs.h"

#include <fmt/format.h>
#include <pugixml.hpp>

#include <algorithm>
#include <sstream>

#include "base/text_input.h"
#include "text/unicode.h"

namespace kgtrain {

std::string generated_graphs_xml(const std::vector<Triples>& graphs) {
  pugi::xml_document document;
  pugi::xml_node entries = document.append_child("benchmark").append_child("entries");
  for (std::size_t i = 0; i < graphs.size(); ++i) {
    pugi::xml_node entry = entries.append_child("entry");
    entry.append_attribute("eid") = fmt::format("Id{}", i + 1).c_str();
    pugi::xml_node set = entry.append_child("generatedtripleset");
    for (const Triple& triple : graphs[i]) set.append_child("gtriple").text() = as_text({triple}).c_str();
  }
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

std::vector<std::vector<std::string>> read_generated_graphs(const std::filesystem::path& file) {
  const std::string text = read_text(file);
  const char* remedy = "give XML with a <generatedtripleset> in each <entry>, as `kgtrain extract` writes it";
  const auto locate = [&](std::ptrdiff_t offset) {
    return Location{file,
                    1 + std::count(text.begin(), text.begin() + std::min(offset, std::ssize(text)), '\n')};
  };
  pugi::xml_document document;
  if (const auto result =
          document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
      !result)
    throw InputError({locate(result.offset), std::string("invalid XML: ") + result.description(), remedy});
  std::vector<std::vector<std::string>> graphs;
  for (const pugi::xpath_node& entry : document.select_nodes("//entry")) {
    std::vector<std::string>& triples = graphs.emplace_back();
    for (const pugi::xpath_node& triple : entry.node().select_nodes(".//gtriple"))
      triples.push_back(composed(trimmed(triple.node().child_value())));
  }
  if (document.select_node("//generatedtripleset").node().empty())
    throw InputError({{file}, "there is no <generatedtripleset>", remedy});
  return graphs;
}

}  // namespace kgtrain
