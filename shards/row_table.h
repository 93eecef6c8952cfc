#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "cluster/collectives/group.h"
#include "shards/checkpoint/tensor_file.h"

namespace kgtrain {

// This rank's view of a tensor of `total_rows` rows, of which it holds `rows`, from `first_row` on.
LogicalTensor logical_rows(const std::string& name, const Tensor& rows, std::int64_t first_row,
                           std::int64_t total_rows);
// The same for a tensor that every member of `group` holds whole.
LogicalTensor logical_replica(const std::string& name, const Tensor& whole, const Group& group);

// A matrix of which each rank holds a run of consecutive rows, perhaps none, on any device.
class RowTable {
 public:
  // Which rows travel between which ranks for one list of ids. Each travels once, however often listed.
  struct Route {
    std::vector<std::int64_t> positions;    // For each id, its row in what fetch() returns.
    std::vector<std::int64_t> asked;        // Rows, by owner.
    std::vector<std::int64_t> served;       // Rows, by the rank that asked for them.
    std::vector<std::int64_t> served_rows;  // Counted from first_row().
  };

  struct RowSums {
    Tensor rows;  // [count]: distinct, and counted from first_row().
    Tensor sums;  // [count, width]
  };

  // The table is the members' `own_rows` [rows, width], in rank order. Collective.
  RowTable(Group& group, Tensor own_rows);

  const Tensor& own_rows() const { return own_rows_; }
  std::int64_t first_row() const { return starts_[group_.rank()]; }
  std::int64_t total_rows() const { return starts_.back(); }

  // All below are collective. Each rank passes its own ids, perhaps none. The host never waits for a GPU.

  Route route(const std::vector<std::int64_t>& ids) const;
  // The route's distinct rows in ascending order, as [rows, width].
  Tensor fetch(const Route& route) const;
  // The reverse of fetch(): sends each row of values[i] [rows, any width] to its owner by routes[i]. The
  // owner sums those that it gets, by route and then by rank.
  RowSums sum_at_owners(std::span<const Route> routes, at::TensorList values) const;

  // [ids, width], with zeros for a negative one.
  Tensor look_up(const std::vector<std::int64_t>& ids) const;

 private:
  Group& group_;
  Tensor own_rows_;
  std::vector<std::int64_t> starts_;  // Each rank's first row, then the total.
};

}  // namespace kgtrain
