#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "base/config.h"
#include "kg_partition/transe_data.h"
#include "kg_partition/transe_loss.h"
#include "shards/row_table.h"

namespace kgtrain {

struct TranseSettings {
  std::int64_t dimensions = 128;
  std::int64_t batch_size = 4096;     // Positives, over all ranks.
  std::int64_t negatives = 64;        // For each positive.
  std::int64_t negative_groups = 16;  // A batch draws this many sets of negatives.
  Norm norm = Norm::kL2;
  double margin = 0.5;
  bool adagrad = true;  // With one sum for each row; otherwise plain SGD.
  double learning_rate = 0.3;
};

TranseSettings read_transe_settings(const ConfigSection& config);

// The positives of one step that share their negatives.
struct SampledGroup {
  bool replaces_tail = true;
  std::vector<Fact> positives;  // Only those that this rank holds.
  std::vector<NodeId> negatives;
};

// Over all ranks, the batch depends on the key and the triples alone.
std::vector<SampledGroup> sample_batch(const TranseData& data, const TranseSettings& settings, RandomKey key);

// TransE in fp32. The entity table and its optimizer state are sharded like the graph; the relation table is
// on every rank. All methods are collective.
class Transe {
 public:
  struct Step {
    Tensor loss;  // The mean over the batch's positives and negatives. Both are scalars on the device.
    Tensor grad_norm;
  };

  Transe(const TranseData& data, const TranseSettings& settings, RandomKey key, at::Device device);

  const RowTable& entities() const { return entities_; }
  const Tensor& relations() const { return relations_; }

  // A row's first value depends on the key and the row's name.
  void initialise();
  // Overwrites the rows whose names a checkpoint has, whatever graph it was trained on. Returns how many
  // entities it had.
  std::int64_t import_rows(const std::filesystem::path& checkpoint);

  // Changes nothing if the loss or the gradient is not finite.
  Step step(std::int64_t number);

  // What a checkpoint holds, as views.
  std::vector<LogicalTensor> state() const;

 private:
  void update(const Tensor& table, const Tensor& squares, const Tensor& rows, const Tensor& gradient) const;

  const TranseData& data_;
  TranseSettings settings_;
  RandomKey key_;
  RowTable entities_;
  Tensor relations_;
  Tensor entity_squares_;  // Adagrad's sums.
  Tensor relation_squares_;
  Tensor entity_keys_;  // Hashes of the names, on the host.
  Tensor relation_keys_;
};

}  // namespace kgtrain
