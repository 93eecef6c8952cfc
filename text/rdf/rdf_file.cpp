#include "text/rdf/rdf_file.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "text/rdf/iri.h"
#include "text/tables/fields.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

constexpr std::size_t kPeekedBytes = std::size_t{1} << 16;
constexpr std::size_t kPeekedLines = 20;

std::vector<std::string_view> first_lines(std::string_view head) {
  std::vector<std::string_view> lines;
  for (std::string_view line : pieces_between(head, "\r\n")) {
    line = trimmed(line);
    if (!line.empty() && !line.starts_with('#')) lines.push_back(line);
    if (lines.size() == kPeekedLines) break;
  }
  return lines;
}

bool is_directive(std::string_view line) {
  const std::size_t iri = line.find('<');
  if (iri == std::string_view::npos) return false;
  const std::string before = lower_case(on_one_line(line.substr(0, iri)));
  if (before == "@base" || before.starts_with("@prefix")) return true;
  // Without the @, these could be the first cell of a table.
  if (line.find('>') != trimmed(line.substr(0, line.find(" #"))).size() - 1) return false;
  return before == "base" || (before.starts_with("prefix ") && before.ends_with(':'));
}

// A row such as `<a> | b | c.` or `<a>,b,c.` starts and ends as a statement does.
bool is_statement(std::string_view line) {
  if (!line.starts_with('<') && !line.starts_with("_:")) return false;
  const std::size_t subject_end = line.starts_with('<') ? line.find('>') : line.find_first_of(" \t");
  if (subject_end == std::string_view::npos) return false;
  const std::string_view rest = trimmed(line.substr(subject_end + 1));
  if (!rest.starts_with('<') && !rest.starts_with("a ")) return false;
  if (line.substr(0, line.find('"')).find('|') != std::string_view::npos) return false;
  return line.find_last_of(".;,[(") == line.size() - 1 || line.find(". #") != std::string_view::npos;
}

// Turtle without prefixes, as Jena writes it, has each subject on a line of its own.
bool is_lone_subject(std::string_view line) {
  return line.starts_with("<http") && line.find_first_of("> ") == line.size() - 1 && line.ends_with('>');
}

std::string format_by_name(const std::filesystem::path& file) {
  const std::filesystem::path name = lower_case(file.filename().string());
  const std::filesystem::path ending = (name.extension() == ".gz" ? name.stem() : name).extension();
  return ending == ".ttl" ? "turtle" : ending == ".nt" ? "ntriples" : ending == ".nq" ? "nquads" : "auto";
}

// Small graphs are often typed as `<dog> <isA> <pet> .`, which is Turtle whatever their files are called.
bool starts_with_short_names(std::string_view line) {
  const std::vector<std::string_view> names = pieces_between(line, "<> \t");
  return line.starts_with('<') && names.size() > 2 &&
         std::none_of(names.begin(), names.begin() + 2, has_scheme);
}

}  // namespace

PeekedText::PeekedText(std::unique_ptr<ByteStream> bytes, const std::filesystem::path& name)
    : name_(name == "-" ? "standard input" : name),
      rest_(decoded_text(std::move(bytes), name_)),
      head_(kPeekedBytes, '\0') {
  head_.resize(rest_->read(head_));
}

std::unique_ptr<ByteStream> PeekedText::bytes() && { return bytes_after(std::move(head_), std::move(rest_)); }

LineReader PeekedText::lines() && { return {bytes_after(std::move(head_), std::move(rest_)), name_}; }

std::optional<RdfSyntax> rdf_syntax_of(const PeekedText& text, std::string_view format) {
  const std::string chosen = format == "auto" ? format_by_name(text.name()) : std::string(format);
  const std::vector<std::string_view> lines = first_lines(text.head());
  // XML can quote RDF in its texts, and a failed download leaves HTML under any name.
  if (format == "auto" && !lines.empty() && (lines[0].starts_with("<?") || lines[0].starts_with("<!")))
    return std::nullopt;
  if (chosen == "turtle") return RdfSyntax::kTurtle;
  if (chosen == "nquads") return RdfSyntax::kNQuads;
  if (chosen == "ntriples")
    return !lines.empty() && starts_with_short_names(lines[0]) ? RdfSyntax::kTurtle : RdfSyntax::kNTriples;
  if (chosen != "auto" || lines.empty()) return std::nullopt;
  // Later lines count too, so that a title is refused and does not turn the statements into a table.
  if (is_lone_subject(lines[0]) || std::ranges::any_of(lines, is_directive) || is_statement(lines[0]) ||
      2 * std::ranges::count_if(lines, is_statement) >= std::ssize(lines))
    return RdfSyntax::kAny;
  return std::nullopt;
}

}  // namespace kgtrain
