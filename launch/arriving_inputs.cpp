#include "launch/arriving_inputs.h"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "base/log.h"
#include "inference/generation.h"
#include "text/datasets/graph_input.h"
#include "text/tables/sampled_file.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

constexpr const char* kStandardInput = "standard input";

// Standard input, a burst at a time.
class ArrivingText {
 public:
  // Adds what comes until there is a pause. The first call does not wait for a start. False once the rest is
  // to be read as a file: at the end, or when there is much.
  bool read_burst() {
    constexpr int kPauseMs = 20;
    int patience = std::exchange(is_first_, false) ? kPauseMs : -1;
    std::array<char, 1 << 16> piece{};
    for (pollfd input{STDIN_FILENO, POLLIN}; ::poll(&input, 1, patience) != 0; patience = kPauseMs) {
      const ssize_t count = ::read(STDIN_FILENO, piece.data(), piece.size());
      if (count < 0 && errno != EINTR) throw InputError(errno_details(kStandardInput, "read"));
      text_.append(piece.data(), std::max<ssize_t>(count, 0));
      ended_ = count == 0;
      if (ended_ || text_.size() > kMaxLineBytes) return false;
    }
    return true;
  }

  std::string_view whole_lines() const { return std::string_view(text_).substr(0, text_.rfind('\n') + 1); }
  std::unique_ptr<ByteStream> all() && {
    return bytes_after(std::move(text_), ended_ ? nullptr : open_bytes("-"));
  }

 private:
  std::string text_;
  bool is_first_ = true;
  bool ended_ = false;
};

// The reader's remarks would be repeated for every input, so only the last reading makes them.
class QuietLog {
 public:
  QuietLog() { set_speaks_for_job(false); }
  QuietLog(const QuietLog&) = delete;
  ~QuietLog() { set_speaks_for_job(true); }
};

void read_into(std::vector<ConceptSet>& sets, std::unique_ptr<ByteStream> bytes, const ReadOptions& options) {
  sets = read_concept_sets(LineReader(std::move(bytes), kStandardInput), {}, options);
}

void read_into(std::vector<GraphEntry>& graphs, std::unique_ptr<ByteStream> bytes,
               const ReadOptions& options) {
  graphs = read_graphs(PeekedText(std::move(bytes), kStandardInput), options);
}

// These keep the inputs that no later line can change. Texts and ids join rows, and RDF's labels rename them.
void keep_whole(std::vector<ConceptSet>& sets, std::string_view /*lines*/) {
  sets.erase(std::ranges::find_if(sets, [](const ConceptSet& set) { return !set.sentences.empty(); }),
             sets.end());
}

void keep_whole(std::vector<GraphEntry>& graphs, std::string_view lines) {
  const std::vector<std::string_view> each = split_fields(lines, "\n");
  const std::string_view last = each[each.size() - 2];
  const bool last_is_graph = looks_like_json(last) && last.find("\"triples\"") != std::string_view::npos;
  if (!last.empty() && !last_is_graph) graphs.pop_back();
  if (is_rdf(PeekedText(bytes_after(std::string(lines)), kStandardInput))) graphs.clear();
  graphs.erase(std::ranges::find_if(
                   graphs, [](const GraphEntry& graph) { return !graph.texts.empty() || !graph.id.empty(); }),
               graphs.end());
}

}  // namespace

template <class Input>
void answer_arriving_inputs(const ReadOptions& options,
                            const std::function<void(std::vector<Input>)>& answer) {
  std::vector<std::string> answered;
  const auto answer_new = [&](std::vector<Input> inputs) {
    for (std::size_t i = 0; i < answered.size(); ++i) {
      if (i < inputs.size() && shown_input(inputs[i]) == answered[i]) continue;
      throw InputError({i < inputs.size() ? inputs[i].origin : Location{kStandardInput},
                        "later lines changed how an input is read that was already answered",
                        "give a file as --input"});
    }
    inputs.erase(inputs.begin(), inputs.begin() + std::ssize(answered));
    for (const Input& input : inputs) answered.push_back(shown_input(input));
    answer(std::move(inputs));
  };
  ArrivingText text;
  while (text.read_burst()) {
    const std::string_view lines = text.whole_lines();
    std::vector<Input> inputs;
    try {
      const QuietLog quiet;
      read_into(inputs, bytes_after(std::string(lines)), options);
      keep_whole(inputs, lines);
    } catch (const InputError&) {
      // So far there may be only a header, or the start of a quoted field, of XML or of a gzip stream.
      if (!answered.empty() && std::ranges::count(lines, '"') % 2 == 0) throw;
    }
    if (inputs.size() >= answered.size()) answer_new(std::move(inputs));
  }
  std::vector<Input> inputs;
  read_into(inputs, std::move(text).all(), options);
  answer_new(std::move(inputs));
}

template void answer_arriving_inputs(const ReadOptions&, const std::function<void(std::vector<ConceptSet>)>&);
template void answer_arriving_inputs(const ReadOptions&, const std::function<void(std::vector<GraphEntry>)>&);

}  // namespace kgtrain
