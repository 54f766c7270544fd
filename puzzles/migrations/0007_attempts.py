import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('accounts', '0003_french_and_retries'),
        ('puzzles', '0006_kind_constraint'),
    ]

    operations = [
        migrations.CreateModel(
            name='Attempt',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('fingerprint', models.CharField(max_length=32)),
                ('hints', models.PositiveIntegerField(default=0)),
                ('carried_hints', models.PositiveIntegerField(default=0)),
                ('saw_solution', models.BooleanField(default=False)),
                ('outcome', models.PositiveSmallIntegerField(choices=[(0, 'Unsolved'), (1, 'Aided'), (2, 'Hinted'), (3, 'Unaided')], default=0)),
                ('is_replay', models.BooleanField(default=False)),
                ('time', models.DurationField(null=True)),
                ('solved_at', models.DateTimeField(null=True)),
                ('updated_at', models.DateTimeField()),
                ('player', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, to='accounts.player')),
            ],
            options={
                'indexes': [models.Index(fields=['player', 'fingerprint'], name='attempts_at_a_board')],
            },
        ),
    ]
