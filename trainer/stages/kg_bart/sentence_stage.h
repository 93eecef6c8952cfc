#pragma once

#include <vector>

#include "text/datasets/commongen.h"
#include "trainer/seq2seq/seq2seq_stage.h"

namespace kgtrain {

// A stage that learns to write a sentence from a concept set, and from its edges if there is a corpus.
class SentenceStage : public Seq2SeqStage {
 protected:
  SentenceStage(const StageSetup& setup, bool has_references);

  struct Pairs {
    Examples examples;  // One for each sentence.
    std::int64_t unknown_concepts = 0;
    std::int64_t sentences_in_corpus = 0;
  };
  // Collective. `whole_inputs`, if given, gets each set as `generate` would read it.
  Pairs pairs_of(const std::vector<ConceptSet>& sets, const Tools& tools,
                 std::vector<DevInput>* whole_inputs = nullptr);

 private:
  bool punctuates_;
};

}  // namespace kgtrain
