name: Judge
description: Installs the judge, and judges this repository's solutions with it

inputs:
  args:
    description: What follows `judge` on the command line, as bash reads it. By default every problem is judged.
    default: ""
  working-directory:
    description: The workspace.
    default: .

runs:
  using: composite
  steps:
    - name: Install the judge
      shell: bash
      env:
        GH_TOKEN: ${{ github.token }}
        JUDGE_REPOSITORY: ${{ github.action_repository }}
        JUDGE_REF: ${{ github.action_ref }}
      run: bash "$GITHUB_ACTION_PATH/install-in-action.sh"
    - name: Judge
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        JUDGE_TRUST: "1"
        JUDGE_ARGS: ${{ inputs.args }}
      run: eval "judge $JUDGE_ARGS"
