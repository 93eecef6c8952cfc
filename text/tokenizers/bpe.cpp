#include "text/tokenizers/bpe.h"

#include <queue>

#include "text/unicode.h"

namespace kgtrain {

bool Bpe::add_merge(std::string_view left, std::string_view right) {
  const std::optional<int> first = tokens_->find(left);
  const std::optional<int> second = tokens_->find(right);
  const std::optional<int> result = tokens_->find(std::string(left).append(right));
  if (!first || !second || !result) return false;
  merges_[pair_key(*first, *second)] = {next_rank_++, *result};
  return true;
}

TokenIds Bpe::unmerged(std::string_view word) const {
  const Subwords& subwords = tokens_->subwords();
  TokenIds ids;
  for (const Character& character : characters(word)) {
    if (const std::optional<int> id = subwords.find(character.bytes)) {
      ids.push_back(*id);
    } else if (!(options_.byte_fallback && subwords.append_bytes(character.bytes, ids)) && options_.unknown) {
      if (!options_.fuse_unknown || ids.empty() || ids.back() != *options_.unknown)
        ids.push_back(*options_.unknown);
    }
  }
  return ids;
}

// Applies the merge of lowest rank, leftmost first, until none is left. The heap keeps a very long word from
// taking quadratic time.
void Bpe::operator()(std::string_view word, TokenIds& ids) const {
  if (options_.whole_words_first) {
    if (const std::optional<int> id = tokens_->subwords().find(word)) return ids.push_back(*id);
  }
  struct Symbol {
    int id;  // -1 once merged into the symbol before.
    int previous;
    int next;
  };
  struct Candidate {
    int rank;
    int position;
    int left;
    int right;
    int result;
    auto operator<=>(const Candidate&) const = default;
  };
  const TokenIds start = unmerged(word);
  const int end = static_cast<int>(start.size());
  std::vector<Symbol> symbols(end);
  for (int at = 0; at < end; ++at) symbols[at] = {static_cast<int>(start[at]), at - 1, at + 1};
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> candidates;
  const auto consider = [&](int at) {
    if (at < 0 || symbols[at].next == end) return;
    const int left = symbols[at].id;
    const int right = symbols[symbols[at].next].id;
    const auto merge = merges_.find(pair_key(left, right));
    if (merge != merges_.end() && !tokens_->is_special(merge->second.result))
      candidates.push({merge->second.rank, at, left, right, merge->second.result});
  };
  for (int at = 0; at < end; ++at) consider(at);
  while (!candidates.empty()) {
    const Candidate best = candidates.top();
    candidates.pop();
    Symbol& left = symbols[best.position];
    if (left.id != best.left || left.next == end || symbols[left.next].id != best.right) continue;
    Symbol& right = symbols[left.next];
    right.id = -1;
    left.id = best.result;
    left.next = right.next;
    if (left.next != end) symbols[left.next].previous = best.position;
    consider(left.previous);
    consider(best.position);
  }
  for (int at = 0; at < end; at = symbols[at].next) ids.push_back(symbols[at].id);
}

}  // namespace kgtrain
