__kernel __attribute__((reqd_work_group_size(128, 64, 1))) void wide(__global int *out)
{
    out[get_global_id(0)] = 1;
}
