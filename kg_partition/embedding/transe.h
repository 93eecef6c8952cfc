#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "kg_partition/embedding/transe_sampler.h"
#include "shards/row_table.h"

namespace kgtrain {

// TransE in fp32. The entity table and its optimizer state are sharded like the graph; the relation table is
// on every rank. Methods other than the accessors are collective.
class Transe {
 public:
  struct Step {
    Tensor loss;  // The mean over the batch's positives. Both are scalars on the device.
    Tensor grad_norm;
    double own_share = 1;  // This rank's positives over the ranks' mean.
  };

  Transe(const TranseData& data, const TranseSettings& settings, RandomKey key, at::Device device);

  const TranseSettings& settings() const { return settings_; }
  const RowTable& entities() const { return entities_; }
  const Tensor& relations() const { return relations_; }  // [relations, width]
  // Takes [rows, width] of either table, and returns them scaled to unit length if `normalize` is set, else
  // unchanged. Not collective.
  Tensor normalised(const Tensor& rows) const;

  // A row's first value depends on the key and the row's name.
  void initialise();
  // Overwrites the rows whose names a checkpoint has, whatever graph it was trained on. Returns how many
  // entities it had.
  std::int64_t import_rows(const std::filesystem::path& checkpoint);

  // Changes nothing if the loss or the gradient is not finite.
  Step step(std::int64_t number, double learning_rate);
  std::vector<SampledGroup> batch(std::int64_t number) const;
  // The bytes of entity rows, and of their gradients, that pass between ranks in that step.
  std::int64_t traffic(std::int64_t number) const;

  // What a checkpoint holds, as views.
  std::vector<LogicalTensor> state() const;

 private:
  // Summed over all ranks.
  struct Gradients {
    RowTable::RowSums entities;  // This rank's.
    Tensor relations;
    Tensor loss;
    Tensor entity_squares;  // The sum of the squares of all entities' gradients.
    std::int64_t own_positives = 0;
  };

  std::vector<std::vector<SampledGroup>> micro_batches(std::int64_t number) const;
  Gradients gradients(std::int64_t number) const;

  const TranseData& data_;
  TranseSettings settings_;
  RandomKey key_;
  TranseSampler sampler_;
  RowTable entities_;
  Tensor relations_;
  Tensor entity_squares_;  // Adagrad's sums, one for each row.
  Tensor relation_squares_;
  Tensor entity_keys_;  // Hashes of the names, on the host.
  Tensor relation_keys_;
};

}  // namespace kgtrain
