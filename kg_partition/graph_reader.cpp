#include "kg_partition/graph_reader.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>

#include "base/text_input.h"
#include "cluster/activity.h"
#include "kg_partition/graph_draft.h"
#include "kg_partition/line_syntax.h"
#include "text/ntriples.h"

namespace kgtrain {
namespace {

// A gzip stream cannot be entered in the middle, so every reader unpacks all of it and parses its turns.
// Beyond a few readers, unpacking is all that is left.
constexpr int kMostReaders = 8;
constexpr std::int64_t kLinesInTurn = 1024;

Tags tags_of(char letter) {
  if (letter == 'n') return kNoun;
  if (letter == 'v') return kVerb;
  if (letter == 'r') return kAdverb;
  return letter == 'a' || letter == 's' ? kAdjective : 0;  // `s` is WordNet's satellite adjective.
}

std::string_view bare_relation(std::string_view name) { return name.substr(name.starts_with("/r/") ? 3 : 0); }

bool lists(const std::vector<std::string>& relations, std::string_view relation) {
  return std::ranges::any_of(relations,
                             [&](const std::string& name) { return bare_relation(name) == relation; });
}

// One rank's turns of one file.
class FileReader {
 public:
  FileReader(const GraphSource& source, const std::filesystem::path& file, Split split, GraphDraft& draft)
      : source_(source),
        file_(file),
        split_(split),
        draft_(draft),
        format_(source.format_of(file)),
        language_prefix_("/c/" + source.language + "/") {}

  // Collective.
  void read(Group& group) {
    const int readers = std::min(group.size(), kMostReaders);
    if (group.rank() < readers) read_turns(group.rank(), readers);
    const std::int64_t statements = group.sum(statements_);
    if (syntax_ && syntax_->promised().value_or(statements) != statements) {
      throw InputError(
          {{file_},
           fmt::format("it has {} triples, but its first line says {}", statements, *syntax_->promised()),
           "copy the file again, or correct the count"});
    }
    if (group.sum(kept_) > 0) return;
    throw InputError(
        {{file_},
         fmt::format("none of its {} lines gives an edge{}", statements,
                     last_reason_.empty() ? "" : fmt::format(" (one was dropped as `{}`)", last_reason_)),
         "check the file, and the stage's `language` and filters"});
  }

 private:
  void read_turns(int reader, int readers) {
    LineReader lines(file_);
    const auto is_own = [&](std::int64_t lines_before) {
      return lines_before / kLinesInTurn % readers == reader;
    };
    for (std::string line;;) try {
        const std::int64_t lines_before = lines.location().line;
        if (lines_before % kLinesInTurn == 0) note_progress();
        if (syntax_ && !is_own(lines_before)) {
          if (!lines.skip(kLinesInTurn - lines_before % kLinesInTurn)) return;
          continue;
        }
        if (!lines.next(line)) return;
        if (says_nothing(line)) continue;
        const bool is_header = !syntax_ && choose_syntax(line).is_header(line);
        if (!is_own(lines_before)) continue;
        if (is_header) {
          drop("header");
        } else {
          ++statements_;
          add(syntax_->parse(line));
        }
      } catch (const BadLine& problem) {
        throw InputError({lines.location(), problem.what()});
      }
  }

  bool says_nothing(const std::string& line) const {
    const std::size_t start = line.find_first_not_of(" \t,;");
    return start == std::string::npos || line.starts_with("# ") ||
           (format_ == "ntriples" && line[start] == '#');
  }

  LineSyntax& choose_syntax(const std::string& first_line) {
    if (format_ == "auto" && first_line.starts_with("/a/[")) format_ = "assertions";
    if (format_ == "auto" && looks_like_ntriples(first_line)) format_ = "ntriples";
    exact_names_ =
        source_.names == "auto" ? format_ == "openke" || format_ == "ntriples" : source_.names == "exact";
    syntax_ = format_ == "assertions" ? assertion_syntax()
              : format_ == "openke"   ? openke_syntax(file_)
              : format_ == "ntriples" ? ntriples_syntax(!exact_names_)
                                      : column_syntax(source_, first_line);
    return *syntax_;
  }

  // Empty if the node is of another language, or a web address.
  std::optional<GraphDraft::Node> parse_node(std::string_view text, bool only_concepts) const {
    if (!text.starts_with("/c/")) return only_concepts ? std::nullopt : std::optional(GraphDraft::Node{text});
    if (!text.starts_with(language_prefix_)) return std::nullopt;
    text.remove_prefix(language_prefix_.size());
    const std::size_t slash = std::min(text.find('/'), text.size());
    return GraphDraft::Node{text.substr(0, slash),
                            slash + 1 < text.size() ? tags_of(text[slash + 1]) : Tags{0}};
  }

  void add(const Statement& statement) {
    if (statement.literal) return drop("literal");
    const std::string_view relation = bare_relation(statement.relation);
    if (lists(source_.drop_relations, relation) ||
        !(source_.keep_relations.empty() || lists(source_.keep_relations, relation)))
      return drop("relation");
    const auto head = parse_node(statement.head, statement.only_concepts);
    const auto tail = parse_node(statement.tail, statement.only_concepts);
    if (!head || !tail) return drop("language");
    if (source_.min_weight && statement.weight < static_cast<float>(*source_.min_weight))
      return drop("weight");

    const std::string head_name = exact_names_ ? std::string(head->name) : term_of(head->name);
    const std::string tail_name = exact_names_ ? std::string(tail->name) : term_of(tail->name);
    for (const std::string_view name : {std::string_view(head_name), relation, std::string_view(tail_name)}) {
      if (name.empty())
        throw BadLine("the head, the relation or the tail is empty", "fill it in or remove the line");
      if (name.find('\n') != std::string_view::npos)
        throw BadLine("a name has a line feed in it", "end all lines alike");
    }
    if (head_name == tail_name && !source_.keep_self_loops) return drop("self_loop");
    draft_.add(split_, {head_name, head->tags}, relation, {tail_name, tail->tags}, statement.weight);
    ++kept_;
  }

  void drop(std::string_view reason) {
    draft_.drop(reason);
    last_reason_ = reason;
  }

  const GraphSource& source_;
  const std::filesystem::path& file_;
  Split split_;
  GraphDraft& draft_;
  std::string format_;
  std::string language_prefix_;
  std::unique_ptr<LineSyntax> syntax_;
  bool exact_names_ = false;
  std::int64_t statements_ = 0;
  std::int64_t kept_ = 0;
  std::string_view last_reason_;
};

}  // namespace

WholeGraph read_graph(Group& group, const GraphSource& source) {
  const Activity activity("reading the graph", Activity::Kind::kData);
  GraphDraft draft;
  FileReader(source, source.file, Split::kTrain, draft).read(group);
  if (!source.valid.empty()) FileReader(source, source.valid, Split::kValid, draft).read(group);
  if (!source.test.empty()) FileReader(source, source.test, Split::kTest, draft).read(group);
  WholeGraph graph = std::move(draft).finish(group);
  if (group.rank() == 0 && graph.facts.empty()) {
    throw InputError({{source.file},
                      "each of its triples is a self-loop or is held out",
                      "give `valid` and `test` files of their own"});
  }
  return graph;
}

}  // namespace kgtrain
