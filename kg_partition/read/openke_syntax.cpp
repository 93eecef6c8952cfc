#include <fmt/format.h>

#include <charconv>
#include <unordered_map>
#include <unordered_set>

#include "base/io/text_input.h"
#include "kg_partition/read/line_syntax.h"
#include "text/tables/fields.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

std::optional<std::int64_t> whole_number(std::string_view text) {
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

std::int64_t parse_count(std::string_view line) {
  if (const auto count = whole_number(trimmed(line))) return *count;
  throw BadLine("an OpenKE file starts with its number of lines", "add that, or set the stage's `format`");
}

// entity2id.txt or relation2id.txt: a count, and then a name and its id on each line.
class NameList {
 public:
  explicit NameList(std::filesystem::path file) : file_(std::move(file)) {
    LineReader lines(file_);
    std::optional<std::int64_t> count;
    std::unordered_set<std::string_view> seen;
    for (std::string line; lines.next(line);) try {
        const std::string_view text = trimmed(line);
        if (text.empty()) continue;
        if (!count) {
          count = parse_count(text);
        } else if (!seen.insert(add(text)).second) {
          throw BadLine("an earlier line has this name too", "give each id a name of its own");
        }
      } catch (const BadLine& problem) {
        throw InputError({lines.location(), problem.what()});
      }
    if (count != std::ssize(names_)) {
      throw InputError(
          {{file_},
           fmt::format("it has {} names, but its first line says {}", names_.size(), count.value_or(0)),
           "copy the file again, or correct the count"});
    }
  }

  std::string_view name(std::string_view id) const {
    const std::optional<std::int64_t> number = whole_number(id);
    const auto found = number ? names_.find(*number) : names_.end();
    if (found != names_.end()) return found->second;
    throw BadLine(fmt::format("{} has no id '{}'", file_.filename().string(), id),
                  "an OpenKE line is the ids of head, tail and relation, in that order");
  }

 private:
  std::string_view add(std::string_view line) {
    const std::size_t gap = line.find_last_of(" \t");
    const auto id = gap == std::string_view::npos ? std::nullopt : whole_number(line.substr(gap + 1));
    if (!id) throw BadLine("expected a name and its id", "separate them with a tab");
    const auto [entry, added] = names_.try_emplace(*id, trimmed(line.substr(0, gap)));
    if (!added)
      throw BadLine(fmt::format("an earlier line has the id {} too", *id), "give each name its own");
    return entry->second;
  }

  std::filesystem::path file_;
  std::unordered_map<std::int64_t, std::string> names_;
};

class OpenkeSyntax final : public LineSyntax {
 public:
  OpenkeSyntax(const std::filesystem::path& file, const SampledFile::Line& count)
      : LineSyntax({.first_line = count.number + 1}),
        promised_(parse_count(count.text)),
        entities_(openke_names_file(file, "entity")),
        relations_(openke_names_file(file, "relation")) {}

  Statement parse(std::string& line) override {
    const std::vector<std::string_view> ids = pieces_between(line, " \t");
    if (ids.size() != 3) {
      throw BadLine(fmt::format("a line needs 3 ids, found {}", ids.size()),
                    "write head, tail and relation, separated by spaces");
    }
    return {entities_.name(ids[0]), relations_.name(ids[2]), entities_.name(ids[1])};
  }

  std::optional<std::int64_t> promised() const override { return promised_; }

 private:
  std::int64_t promised_;
  NameList entities_;
  NameList relations_;
};

}  // namespace

std::unique_ptr<LineSyntax> openke_syntax(const SampledFile& file) {
  const SampledFile::Line count = file.sample().empty() ? SampledFile::Line{} : file.sample().front();
  try {
    return std::make_unique<OpenkeSyntax>(file.location().file, count);
  } catch (const BadLine& problem) {
    throw InputError({{file.location().file, count.number}, problem.what()});
  }
}

}  // namespace kgtrain
