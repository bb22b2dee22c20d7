#include "control/solvers/riccati.hpp"

namespace furiko {

LinearSystem discretised(const LinearSystem& continuous, double step) {
  constexpr double kLongestPiece = 0.01;  // s
  constexpr int kTerms = 4;
  int squarings = 0;
  for (; step > kLongestPiece; step /= 2) ++squarings;

  // e^(A h) = I + S A, with S = h (I + A h / 2 + (A h)² / 6 + …).
  const auto& [A, B] = continuous;
  const MatrixN I = MatrixN::Identity(A.rows(), A.rows());
  MatrixN S = I + step / kTerms * A;
  for (int k = kTerms - 1; k > 1; --k) S = I + step / k * (S * A);
  S *= step;
  LinearSystem result{I + S * A, S * B};
  for (int i = 0; i < squarings; ++i) {
    result.B = result.B + result.A * result.B;
    result.A = result.A * result.A;
  }
  return result;
}

Regulator riccatiStep(const LinearSystem& system, const MatrixN& Q, const MatrixN& R,
                      const MatrixN& P) {
  const auto& [A, B] = system;
  const MatrixN BtP = B.transpose() * P;
  const MatrixN K = solve(R + BtP * B, BtP * A);
  // Joseph's form, which keeps P positive.
  const MatrixN F = A - B * K;
  return {K, symmetric(Q + K.transpose() * R * K + F.transpose() * P * F)};
}

Regulator solveRiccati(const LinearSystem& system, const MatrixN& Q, const MatrixN& R) {
  constexpr int kMostDoublings = 40;
  constexpr double kTolerance = 1e-12;
  constexpr double kHopelessGrowth = 1e15;  // Of the cost, over that of one step

  // The notation is that of Chu, Fan, Lin and Wang (2004).
  const MatrixN I = MatrixN::Identity(Q.rows(), Q.rows());
  MatrixN A = system.A;
  MatrixN G = system.B * solve(R, system.B.transpose());
  MatrixN H = Q;
  for (int i = 0; i < kMostDoublings; ++i) {
    const MatrixN W = solve(I + G * H, I);
    const MatrixN At = A.transpose();
    const MatrixN growth = symmetric(At * H * W * A);
    if (!(growth.norm() < kHopelessGrowth * Q.norm())) break;
    H += growth;
    if (growth.norm() <= kTolerance * H.norm()) break;
    G += symmetric(A * W * G * At);
    A = A * W * A;
  }
  return riccatiStep(system, Q, R, H);
}

}  // namespace furiko
