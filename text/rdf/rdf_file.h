#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/io/text_input.h"

namespace kgtrain {

// A text file, decoded, whose start can be looked at before a reader is chosen. "-" is standard input.
class PeekedText {
 public:
  explicit PeekedText(const std::filesystem::path& file) : PeekedText(open_bytes(file), file) {}
  PeekedText(std::unique_ptr<ByteStream> bytes, const std::filesystem::path& name);

  const std::filesystem::path& name() const { return name_; }
  // Up to 64 KiB, which may end within a character.
  std::string_view head() const { return head_; }

  // Either gives the whole text.
  std::unique_ptr<ByteStream> bytes() &&;
  LineReader lines() &&;

 private:
  std::filesystem::path name_;
  std::unique_ptr<ByteStream> rest_;
  std::string head_;
};

// kAny is Turtle in which a statement may also name its graph, so it takes all the other three.
enum class RdfSyntax { kTurtle, kNTriples, kNQuads, kAny };

// By `format` (turtle, ntriples or nquads) or, if that is "auto", by the file's name and then by its first
// lines. Empty if it is no RDF.
std::optional<RdfSyntax> rdf_syntax_of(const PeekedText& text, std::string_view format = "auto");

inline bool is_rdf(const PeekedText& text) { return rdf_syntax_of(text).has_value(); }

}  // namespace kgtrain
