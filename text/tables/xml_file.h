#pragma once

#include <pugixml.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"

namespace kgtrain {

// A parsed document that knows its lines. A bare "&" is text.
class XmlFile {
 public:
  XmlFile(std::filesystem::path name, std::string_view text);

  pugi::xpath_node_set select(const char* path) const { return document_.select_nodes(path); }
  Location locate(pugi::xml_node node) const { return locate(node.offset_debug()); }
  // All of an element's text, trimmed and with accents composed. An element within it is an InputError,
  // unless it is named `beside`.
  std::string text_of(pugi::xml_node element, std::string_view beside = {}) const;

 private:
  Location locate(std::size_t offset) const;

  std::filesystem::path name_;
  std::vector<std::size_t> line_starts_{0};
  pugi::xml_document document_;
};

}  // namespace kgtrain
