"""Print the command reference: python docs/make_commands.py > docs/commands.md"""

from typer.main import get_command

from polywer.cli import make_app


def cell(text: str) -> str:
    return " ".join(text.split()).replace("|", "\\|")


print("# Commands\n")
print("This page is the output of `python docs/make_commands.py`. `polywer COMMAND --help` says the same.\n")
print("Results go to standard output; warnings and progress to standard error. The exit code is 0 on success,")
print("1 only when a gate trips, and 2 for bad input, bad usage or a killed worker. Ctrl-C gives 130, SIGTERM 143,")
print("SIGHUP 129, a closed pipe 141, and a bug in polywer 70. An output file appears whole or not at all.")
print("An option that takes one value refuses a second, different one. `NO_COLOR` switches colours off.")
group = get_command(make_app())
root = group.make_context("polywer", [], resilient_parsing=True)
for name in group.list_commands(root):
    command = group.get_command(root, name)
    context = command.make_context(name, [], parent=root, resilient_parsing=True)
    usage = " ".join([context.command_path, *command.collect_usage_pieces(context)])
    print(f"\n## {name}\n\n{cell(command.help)}\n\n```text\n{usage}\n```\n\n| Option | Meaning |\n| --- | --- |")
    for parameter in command.params:
        written, meaning = parameter.get_help_record(context)
        print(f"| `{cell(written)}` | {cell(meaning)} |")
