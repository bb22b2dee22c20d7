// MuJoCo looks for its WebAssembly beside its script, so the script must stay where it is.
export default { optimizeDeps: { exclude: ["@mujoco/mujoco"] } };
