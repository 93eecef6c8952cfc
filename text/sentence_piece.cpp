#include "text/sentence_piece.h"

#include <sentencepiece_processor.h>

#include "base/error.h"
#include "base/files.h"

namespace kgtrain {
namespace {

class SentencePiece : public Tokenizer {
 public:
  explicit SentencePiece(const std::filesystem::path& model) {
    if (!processor_.LoadFromSerializedProto(read_file(model)).ok()) {
      throw InputError({{model}, "this is not a SentencePiece model", "copy or download it again"});
    }
  }

  TokenIds encode(std::string_view text) const override {
    const std::vector<int> ids = processor_.EncodeAsIds(text);
    return {ids.begin(), ids.end()};
  }

  std::string decode(std::span<const std::int64_t> ids) const override {
    std::vector<int> ordinary;
    for (const std::int64_t id : ids) {
      if (id >= 0 && id < size() && !processor_.IsControl(id) && !processor_.IsUnknown(id)) {
        ordinary.push_back(id);
      }
    }
    return processor_.DecodeIds(ordinary);
  }

  std::optional<std::int64_t> find(std::string_view token) const override {
    const int id = processor_.PieceToId(token);
    return processor_.IdToPiece(id) == token ? std::optional<std::int64_t>(id) : std::nullopt;
  }

  std::int64_t size() const override { return processor_.GetPieceSize(); }

 private:
  sentencepiece::SentencePieceProcessor processor_;
};

}  // namespace

std::unique_ptr<Tokenizer> load_sentence_piece(const std::filesystem::path& model) {
  return std::make_unique<SentencePiece>(model);
}

}  // namespace kgtrain
