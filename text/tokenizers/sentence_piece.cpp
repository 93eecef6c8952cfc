#include "text/tokenizers/sentence_piece.h"

#include <sentencepiece_processor.h>

#include "base/error.h"
#include "base/files.h"
#include "text/tokenizers/unigram.h"

namespace kgtrain {

TokenizerSteps read_sentence_piece(const std::filesystem::path& model) {
  const auto processor = std::make_shared<sentencepiece::SentencePieceProcessor>();
  if (!processor->LoadFromSerializedProto(read_file(model)).ok())
    throw InputError({{model}, "this is not a SentencePiece model", "copy or download it again"});
  TokenizerSteps steps{
      .normaliser = [processor](std::string_view text) { return processor->Normalize(text); },
      .decoder =
          [processor](const std::vector<std::string>& tokens) {
            return std::vector{processor->DecodePieces(tokens)};
          }};
  std::vector<double> scores;
  for (int id = 0; id < processor->GetPieceSize(); ++id) {
    steps.tokens->add(processor->IdToPiece(id), id);
    scores.push_back(processor->GetScore(id));
  }
  steps.tokens->close_subwords();
  for (int id = 0; id < processor->GetPieceSize(); ++id) {
    if (processor->IsControl(id) || processor->IsUnknown(id)) steps.tokens->make_special(id);
  }
  // Transformers does not fall back on a T5 model's byte pieces either.
  steps.model = Unigram(steps.tokens, scores, processor->unk_id(), false);
  return steps;
}

}  // namespace kgtrain
