#include "control/riccati.hpp"

namespace furiko {

LinearSystem discretised(const LinearSystem& continuous, double step) {
  constexpr double kLongestPiece = 0.01;  // s
  constexpr int kTerms = 4;
  int squarings = 0;
  for (; step > kLongestPiece; step /= 2) ++squarings;

  const auto& [A, B] = continuous;
  const MatrixN I = identity(A.rows());
  MatrixN series = sum(I, A, step / kTerms);
  for (int k = kTerms - 1; k > 1; --k) series = sum(I, product(series, A), step / k);
  series = scaled(step, series);
  LinearSystem result{sum(I, product(series, A)), product(series, B)};
  for (int i = 0; i < squarings; ++i) {
    result.B = sum(result.B, product(result.A, result.B));
    result.A = product(result.A, result.A);
  }
  return result;
}

Regulator riccatiStep(const LinearSystem& system, const MatrixN& Q, const MatrixN& R,
                      const MatrixN& P) {
  const auto& [A, B] = system;
  const MatrixN BtP = transposed(product(P, B));
  const MatrixN K = solved(sum(R, product(BtP, B)), product(BtP, A));
  return {K, sum(sum(Q, sandwich(K, R)), sandwich(sum(A, product(B, K), -1), P))};
}

Regulator solveRiccati(const LinearSystem& system, const MatrixN& Q, const MatrixN& R) {
  constexpr int kMostDoublings = 40;
  constexpr double kTolerance = 1e-12;
  constexpr double kHopelessGrowth = 1e15;  // Of the cost, over that of one step

  const MatrixN I = identity(Q.rows());
  MatrixN A = system.A;
  MatrixN G = product(system.B, solved(R, transposed(system.B)));
  MatrixN H = Q;
  for (int i = 0; i < kMostDoublings; ++i) {
    const MatrixN W = solved(sum(I, product(G, H)), I);
    const MatrixN growth = sandwich(A, product(H, W));
    if (!(growth.norm() < kHopelessGrowth * Q.norm())) break;
    H = sum(H, growth);
    if (growth.norm() <= kTolerance * H.norm()) break;
    G = sum(G, sandwich(transposed(A), product(W, G)));
    A = product(A, product(W, A));
  }
  return riccatiStep(system, Q, R, H);
}

}  // namespace furiko
