#include "text/tokenizers/sentence_piece.h"

#include <sentencepiece_processor.h>

#include <algorithm>
#include <limits>
#include <unordered_map>

#include "base/error.h"
#include "base/files.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

class SentencePiece : public Tokenizer {
 public:
  explicit SentencePiece(const std::filesystem::path& model) {
    if (!processor_.LoadFromSerializedProto(read_file(model)).ok()) {
      throw InputError({{model}, "this is not a SentencePiece model", "copy or download it again"});
    }
    for (int id = 0; id < processor_.GetPieceSize(); ++id) {
      if (is_ordinary(id)) add_piece(id);
    }
  }

  // The library's own search sums in fp32, so rounding decides between equally likely splits of "0000000".
  // Exact sums, with ties going to the longer last piece, give Transformers' ids.
  TokenIds encode(std::string_view text) const override {
    const std::string normalised = processor_.Normalize(text);
    const std::vector<Split> best = best_splits(normalised);
    TokenIds ids;
    for (std::size_t end = normalised.size(); end > 0; end = best[end].start) {
      const int id = best[end].id;
      if (id != processor_.unk_id() || ids.empty() || ids.back() != id) ids.push_back(id);
    }
    std::ranges::reverse(ids);
    return ids;
  }

  std::string decode(std::span<const std::int64_t> ids) const override {
    std::vector<int> ordinary;
    for (const std::int64_t id : ids) {
      if (id >= 0 && id < size() && is_ordinary(id)) ordinary.push_back(id);
    }
    return processor_.DecodeIds(ordinary);
  }

  std::optional<std::int64_t> find(std::string_view token) const override {
    const int id = processor_.PieceToId(token);
    return processor_.IdToPiece(id) == token ? std::optional<std::int64_t>(id) : std::nullopt;
  }

  std::int64_t size() const override { return processor_.GetPieceSize(); }

 private:
  static constexpr double kUnknownPenalty = 10;

  struct Piece {
    int id = -1;  // For text that is only the start of longer pieces.
    double score = 0;
  };

  // The likeliest split of the text up to some byte, by its last piece.
  struct Split {
    double score = -std::numeric_limits<double>::infinity();
    std::size_t start = 0;
    int id = 0;
  };

  bool is_ordinary(int id) const { return !processor_.IsControl(id) && !processor_.IsUnknown(id); }

  void add_piece(int id) {
    const std::string_view text = processor_.IdToPiece(id);
    for (std::size_t length = 1; length < text.size(); ++length) pieces_.try_emplace(text.substr(0, length));
    pieces_[text] = {id, processor_.GetScore(id)};
    lowest_score_ = std::min(lowest_score_, pieces_[text].score);
  }

  std::vector<Split> best_splits(std::string_view text) const {
    std::vector<Split> best(text.size() + 1);
    best[0].score = 0;
    std::size_t start = 0;
    const auto offer = [&](std::size_t length, const Piece& piece) {
      const double score = best[start].score + piece.score;
      if (score > best[start + length].score) best[start + length] = {score, start, piece.id};
    };
    for (const Character& character : characters(text)) {
      bool is_known = false;
      for (std::size_t length = character.bytes.size(); start + length <= text.size(); ++length) {
        const auto entry = pieces_.find(text.substr(start, length));
        if (entry == pieces_.end()) break;
        if (entry->second.id < 0) continue;
        offer(length, entry->second);
        is_known = is_known || length == character.bytes.size();
      }
      if (!is_known) offer(character.bytes.size(), {processor_.unk_id(), lowest_score_ - kUnknownPenalty});
      start += character.bytes.size();
    }
    return best;
  }

  sentencepiece::SentencePieceProcessor processor_;
  std::unordered_map<std::string_view, Piece> pieces_;  // The processor owns the keys.
  double lowest_score_ = 0;
};

}  // namespace

std::unique_ptr<Tokenizer> load_sentence_piece(const std::filesystem::path& model) {
  return std::make_unique<SentencePiece>(model);
}

}  // namespace kgtrain
