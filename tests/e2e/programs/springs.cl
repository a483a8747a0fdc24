kernel void start(global float *position, global float *speed) {
    size_t at = get_global_id(0);
    position[at] = at * 0.0078125f;
    speed[at] = 0.5f;
}

kernel void spring(global float *position, global float *speed, float step) {
    size_t at = get_global_id(0);
    float force = -9.81f * sin(position[at]);
    speed[at] = force * step + speed[at];
}

kernel void damp(global float *position, global float *speed, float step) {
    size_t at = get_global_id(0);
    speed[at] *= exp(-10 * step * fabs(position[at]));
}

kernel void advance(global float *position, global float *speed, float step) {
    size_t at = get_global_id(0);
    position[at] = mad(speed[at], step, position[at]);
}

kernel void energy(global float *speed, global float *energy) {
    size_t at = get_global_id(0);
    energy[at] = 0.5f * speed[at] * speed[at];
}
